import type { JSX } from "preact";
import { t } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { dismiss, toasts } from "../../ui/toast.ts";
import "./toasts.css";

export function Toasts(): JSX.Element {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => (
        <div key={toast.text} class={`callout ${toast.kind ?? ""}`} role={toast.kind === "error" ? "alert" : "status"}>
          <span class="callout-text">{toast.text}</span>
          {toast.action && (
            <Button
              onClick={() => {
                dismiss(toast);
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <Button kind="quiet" icon="close" label={t.close} onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
