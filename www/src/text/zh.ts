export default import.meta.glob<object>("./*/zh.ts", { eager: true, import: "default" });
