export default import.meta.glob<object>("./*/ko.ts", { eager: true, import: "default" });
