//! The standard senses and actions, declared once: a scene has them all, and a game supplies those that its table uses.
//! The checker, the completions and the reference page follow from this table.

pub use super::{Form, Type};

/// What may be written for one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A number.
    Number,
    /// A number that may be left out, and is then infinite.
    Radius,
    /// True or false.
    Boolean,
    /// An agent.
    Agent,
    /// A place or an agent. Always the first argument.
    Place,
    /// Not written: a number from the agent's random stream.
    Draw,
    /// The name of a group or a team, or `'enemy'` or `'ally'`.
    Group,
    /// A group by its own name, and not a team.
    OneGroup,
    /// An agent or a group.
    Recipient,
    /// A route's name.
    Route,
    /// An event's name. It takes any labelled values after it as its fields.
    Event,
    /// A colour like `'#f80'`, or `''` for none.
    Color,
    /// Any text, which unlike the names above need not be written in quotes.
    Text,
}

impl Parameter {
    /// Whether it is written in quotes. A `Recipient` may be an agent instead.
    pub fn is_quoted(self) -> bool {
        use Parameter::{Color, Event, Group, OneGroup, Recipient, Route, Text};
        matches!(self, Group | OneGroup | Recipient | Route | Event | Color | Text)
    }

    /// The types that a game's function may be given for it.
    pub fn kinds(self) -> &'static [Type] {
        match self {
            Parameter::Number | Parameter::Radius | Parameter::Draw => &[Type::Number],
            Parameter::Boolean => &[Type::Boolean],
            Parameter::Agent => &[Type::Agent],
            Parameter::Place => &[Type::Place],
            Parameter::Recipient => &[Type::Agent, Type::Text],
            _ => &[Type::Text],
        }
    }
}

/// What the compiler, the checks or the drawing need to know of a built-in, so that none of them goes by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// It gives 0 or more.
    NeverNegative,
    /// It gives a whole number.
    Whole,
    /// Asking changes what it gives next time.
    Advances,
    /// It gives the agent that asks.
    Itself,
    /// It gives the agent's goal.
    OwnGoal,
    /// It gives the agent's target.
    OwnTarget,
    /// It gives whoever last sent the agent an event.
    OwnSender,
    /// It makes a place of two numbers.
    MakesPlace,
    /// It gives the distance to a place.
    Measures,
    /// It says whether an agent is alive.
    TestsLife,
    /// It gives a place's first coordinate.
    GivesX,
    /// It gives a place's second coordinate.
    GivesY,
    /// The entry stands for any variable after a dot, and its own name means nothing.
    AnyVariable,
    /// It adds agents to the group that it names.
    Spawns,
    /// It makes agents receive [`BULLET_EVENT`] with [`BULLET_FIELD`].
    Shoots,
    /// A scene that uses it draws the pointer.
    ShowsPointer,
    /// An agent whose machine uses it is drawn with a lamp.
    ShowsLamp,
    /// It can replace the colour of the agent's state.
    Paints,
}

/// A sense or an action.
#[derive(Debug)]
pub struct BuiltIn {
    /// As it is written.
    pub name: &'static str,
    /// Whether it is a bare word, a call, a member after a dot or an assignment.
    pub form: Form,
    /// In the order written.
    pub parameters: &'static [Parameter],
    /// `None` for an action.
    pub returns: Option<Type>,
    /// What else is true of it.
    pub traits: &'static [Trait],
    /// How the reference and the completions show it.
    pub signature: &'static str,
    /// One line. Empty in a build with only the core, since a game never shows it.
    pub help: &'static str,
    /// Whether it waits for the end of the step.
    pub is_effect: bool,
}

impl BuiltIn {
    /// Whether it has the trait.
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Whether it takes a number from the agent's random stream.
    pub fn draws(&self) -> bool {
        self.parameters.contains(&Parameter::Draw)
    }

    /// The parameters that a call writes.
    pub fn written(&self) -> impl Iterator<Item = Parameter> {
        self.parameters.iter().copied().filter(|&parameter| parameter != Parameter::Draw)
    }

    /// Whether it gives the same value when it is asked twice with no action between.
    pub fn is_repeatable(&self) -> bool {
        self.returns.is_some() && !self.draws() && !self.is(Trait::Advances)
    }
}

/// The built-in of this form and name.
pub fn find(form: Form, name: &str) -> Option<&'static BuiltIn> {
    named().find(|entry| entry.form == form && entry.name == name)
}

/// With its index. The entry for any variable comes after the other members, so it is the last resort.
pub(crate) fn entry(form: Form, name: &str) -> Option<(usize, &'static BuiltIn)> {
    let fits = |entry: &BuiltIn| entry.form == form && (entry.name == name || entry.is(Trait::AnyVariable));
    BUILT_INS.iter().enumerate().find(|(_, entry)| fits(entry))
}

/// All of [`BUILT_INS`] but the one that stands for any variable.
pub fn named() -> impl Iterator<Item = &'static BuiltIn> {
    BUILT_INS.iter().filter(|entry| !entry.is(Trait::AnyVariable))
}

/// The name of the entry that stands for any variable after a dot.
pub const ANY_VARIABLE: &str = "variable";
/// What a bullet sends to the agent that it hits.
pub const BULLET_EVENT: &str = "hit";
/// The one field of [`BULLET_EVENT`].
pub const BULLET_FIELD: &str = "damage";
/// The label after a [`Parameter::Event`] that gives a radius, and is not a field.
pub const RADIUS_LABEL: &str = "within";
/// In place of a group's name: every agent of another team.
pub const ENEMY: &str = "enemy";
/// In place of a group's name: the agent's own team.
pub const ALLY: &str = "ally";

macro_rules! declarations {
    ($($form:ident $name:literal ($($parameter:ident),*) $(-> $returns:ident)? = $run:ident($function:path)
        $([$($trait:ident),*])?, $signature:literal, $help:literal;)*) => {
        &[$(BuiltIn {
            name: $name,
            form: Form::$form,
            parameters: &[$(Parameter::$parameter),*],
            returns: declarations!(@returns $($returns)?),
            traits: &[$($(Trait::$trait),*)?],
            signature: $signature,
            help: if cfg!(any(feature = "world", feature = "tools")) { $help } else { "" },
            is_effect: declarations!(@is_effect $run),
        }),*]
    };
    (@is_effect Effect) => { true };
    (@is_effect $run:ident) => { false };
    (@returns) => { None };
    (@returns $returns:ident) => { Some(Type::$returns) };
}

/// The table. `BUILT_INS` takes the declarations from it, and the running world the functions.
macro_rules! each_built_in { ($take:ident) => { $take! {
    Name "self" () -> Agent = Sense(senses::own_self) [Itself],
        "self", "This agent.";
    Name "target" () -> Agent = Sense(senses::target) [OwnTarget],
        "target", "The agent last chosen with `target =`.";
    Name "player" () -> Agent = Sense(senses::player),
        "player", "The first living agent of a group marked as the player.";
    Name "sender" () -> Agent = Sense(senses::sender) [OwnSender],
        "sender", "Whoever last sent this agent an event or shot it.";
    Call "nearest" (Group, Radius) -> Agent = Sense(senses::nearest),
        "nearest('group', radius?)", "The nearest other living agent of a group, a team, 'enemy' or 'ally'.";

    Name "goal" () -> Place = Sense(senses::goal) [OwnGoal],
        "goal", "The point last chosen with `goal =`; at first, where the agent started.";
    Name "pointer" () -> Place = Sense(senses::pointer) [ShowsPointer],
        "pointer", "Where the mouse, a finger or the arrow keys point; until then, a point on the scene's route.";
    Call "point" (Number, Number) -> Place = Sense(senses::point) [MakesPlace],
        "point(x, y)", "A point, measured from the top left of the arena.";
    Call "random_point" (Number, Draw) -> Place = Sense(senses::random_point),
        "random_point(radius)", "A random point within the radius that this agent can reach.";
    Call "random_waypoint" (Route, Draw) -> Place = Sense(senses::random_waypoint),
        "random_waypoint('route')", "One of a route's points, at random.";
    Call "next_waypoint" (Route) -> Place = Sense(senses::next_waypoint) [Advances],
        "next_waypoint('route')", "The route's point after `goal`, or its nearest point if `goal` is not on it.";

    Call "distance" (Place) -> Number = Sense(senses::distance) [NeverNegative, Measures],
        "distance(place)", "How far away a point or an agent's centre is, in a straight line.";
    Call "sees" (Place) -> Boolean = Sense(senses::sees),
        "sees(place)", "Whether it is in the field of view with no wall between, at any distance.";
    Call "reachable" (Place) -> Boolean = Sense(senses::reachable),
        "reachable(place)", "Whether this agent has a way, wide enough for it, to within 1.5 times its radius of the place, with no wall left between.";
    Call "alive" (Agent) -> Boolean = Sense(senses::alive) [TestsLife],
        "alive(agent)", "Whether it is present, with a machine that has not ended.";
    Call "count" (Group, Radius) -> Number = Sense(senses::count) [NeverNegative, Whole],
        "count('group', radius?)", "How many other living agents of a group, a team, 'enemy' or 'ally' there are.";
    Member "x" (Place) -> Number = Sense(senses::x) [GivesX],
        "place.x", "How far a point or an agent is from the left edge.";
    Member "y" (Place) -> Number = Sense(senses::y) [GivesY],
        "place.y", "How far a point or an agent is from the top edge.";
    Member "variable" (Agent) -> Number = Sense(senses::variable) [AnyVariable],
        "agent.variable", "Another agent's variable, as in `target.hp`; 0 or false if it has none.";

    Assign "target" (Agent) = Act(actions::set_target),
        "target = agent", "Remembers an agent, or nobody.";
    Assign "sender" (Agent) = Act(actions::set_sender),
        "sender = agent", "Remembers an agent, until the next one sends an event.";
    Assign "goal" (Place) = Act(actions::set_goal),
        "goal = place", "Remembers a point, or where an agent is now.";

    Call "move_to" (Place, Number) = Move(actions::move_to),
        "move_to(place, speed)", "Takes one step toward it, round walls and never past it.";
    Call "move_from" (Place, Number) = Move(actions::move_from),
        "move_from(place, speed)", "Takes one step away from it, along any wall that it meets.";
    Call "move_forward" (Number) = Act(actions::move_forward),
        "move_forward(speed)", "Takes one step straight ahead, or back if the speed is negative.";
    Call "face" (Place) = Act(actions::face),
        "face(place)", "Turns toward it, as far as the turn rate allows in one step.";

    Call "send_to" (Recipient, Event) = Effect(effects::send_to),
        "send_to(agent or 'group', 'event', field: value, within: radius)",
        "Sends an event to an agent, or to the others in a group, a team, 'enemy' or 'ally'.";
    Call "shoot" (Place, Number, Number) = Effect(effects::shoot) [Shoots],
        "shoot(place, seconds, damage)",
        "Fires a bullet that gets there in that time. The first enemy it touches is sent `hit`, with `damage`.";
    Call "spawn" (OneGroup) = Effect(effects::spawn) [Spawns],
        "spawn('group')", "Adds an agent to a group, where this one stands, or as near as its body fits.";
    Call "despawn" (Number) = Act(actions::despawn),
        "despawn(seconds)", "Removes this agent after that long, even if its machine has ended.";

    Call "light" (Boolean) = Act(actions::light) [ShowsLamp],
        "light(on)", "Turns the agent's lamp on or off.";
    Call "color" (Color) = Act(actions::color) [Paints],
        "color('#f80')", "Paints the agent; `color('')` gives it its state's colour again.";
    Call "say" (Text) = Act(actions::say),
        "say('text')", "Shows a speech bubble for a second and a half.";
}}}
#[cfg(feature = "world")]
pub(crate) use each_built_in;

/// Every sense and action, in the order of the reference page.
pub static BUILT_INS: &[BuiltIn] = each_built_in!(declarations);
