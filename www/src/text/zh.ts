export default import.meta.glob<object>(["./*/zh.ts", "!./{app,drafts,exchange,json,scene,share}/*"], {
  eager: true,
  import: "default",
});
