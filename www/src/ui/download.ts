/** Hands the user a file. */
export function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A file name from a title in any script: "Guard post" becomes `guard-post.json`. */
export function fileName(title: unknown, extension: string): string {
  const words = typeof title === "string" ? title.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) : null;
  return `${[...(words?.join("-") ?? "scene")].slice(0, 60).join("")}.${extension}`;
}
