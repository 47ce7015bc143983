/** A scene that has functions, typed fields, and a variable of each type that is not a number. */
export const SENTRY = {
  format: 1,
  machines: {
    sentry: {
      vars: { mood: "calm", foe: { type: "agent" }, home: { type: "place" } },
      events: { give: { item: "text", giver: "agent", at: "place", kindly: "boolean" } },
      functions: {
        noise: { returns: "number" },
        can_see: { args: { who: "agent" }, returns: "boolean", stand_in: "sees(who)" },
        play: { args: { clip: "text" } },
      },
      transitions: [
        { from: "Idle", when: "noise() + 1 > 5", to: "Alert", do: "play('run')" },
        { from: "Idle", when: "mood == 'cross' and can_see(foe)", to: "Alert" },
        { from: "*", on: "give", do: "mood = event.item; foe = event.giver; home = event.at" },
      ],
    },
  },
  groups: [{ name: "sentries", machine: "sentry", count: 2 }],
};
