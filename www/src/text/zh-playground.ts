export default import.meta.glob<object>("./{app,drafts,exchange,json,scene,share}/zh.ts", {
  eager: true,
  import: "default",
});
