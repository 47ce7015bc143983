export default import.meta.glob<object>(["./*/vi.ts", "!./{app,drafts,exchange,json,scene,share}/*"], {
  eager: true,
  import: "default",
});
