import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentType, FunctionComponent, JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { t } from "../text/ui/index.ts";
import { Button } from "./Button.tsx";

/** A component whose code is fetched when it is first shown: `lazy(async () => (await import("./Big")).Big)`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): FunctionComponent<Props> {
  const loaded = signal<{ Component?: ComponentType<Props>; error?: unknown }>({});
  let started = false;
  function start(): void {
    started = true;
    load().then(
      (Component) => (loaded.value = { Component }),
      (error: unknown) => (loaded.value = { error }),
    );
  }
  return function Lazy(props) {
    if (!started) start();
    const { Component, error } = loaded.value;
    if (!Component) return error ? <Failure error={error} retry={start} /> : null;
    return (
      <Contained>
        <Component {...props} />
      </Contained>
    );
  };
}

/** Keeps a panel that cannot show a malformed document from taking the rest of the page with it. */
export function Contained({ children }: { children: ComponentChildren }): JSX.Element {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  return error ? <Failure error={error} retry={retry} /> : <>{children}</>;
}

function Failure({ error, retry }: { error: unknown; retry: () => void }): JSX.Element {
  return (
    <div class="callout error" role="alert">
      <span class="callout-text">{t.panelFailed(String(error))}</span>
      <Button onClick={retry}>{t.retry}</Button>
    </div>
  );
}
