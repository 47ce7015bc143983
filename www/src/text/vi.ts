export default import.meta.glob<object>("./*/vi.ts", { eager: true, import: "default" });
