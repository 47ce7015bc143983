export default import.meta.glob<object>("./{app,drafts,exchange,json,scene,share}/ko.ts", {
  eager: true,
  import: "default",
});
