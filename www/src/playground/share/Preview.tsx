import type { IframeHTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../text/share/index.ts";
import type { EmbedMessage } from "stateyard/embed";
import type { Heights } from "../../player/handover/snippets.ts";

/** The width of an article's text, in CSS pixels. */
const WIDTHS: Heights = { phone: 320, desktop: 680 };

interface FrameProps {
  /** Empty until it is made. */
  address: string;
  onMessage: (message: EmbedMessage) => void;
}

/** An embed to try. It keeps its first address, since loading it again after each edit would lose the author's place. */
export function Preview({ address, onMessage }: FrameProps): JSX.Element | null {
  const [height, setHeight] = useState(560);
  const first = useRef("");
  first.current ||= address;
  function hear(message: EmbedMessage): void {
    if (message.stateyard === "height") setHeight(message.height);
    onMessage(message);
  }
  return first.current ? <Frame title={t.preview} height={height} address={first.current} onMessage={hear} /> : null;
}

interface GaugesProps {
  address: string;
  onHeight: (screen: keyof Heights, height: number) => void;
}

/** Unseen embeds, which find how tall the frame must be on a phone and on a desktop. */
export function Gauges({ address, onHeight }: GaugesProps): JSX.Element {
  return (
    <div class="embedding-gauges">
      {(["phone", "desktop"] as const).map((screen) => (
        <Frame
          key={screen + address}
          width={WIDTHS[screen]}
          scrolling="no"
          address={address}
          onMessage={(message) => message.stateyard === "height" && onHeight(screen, message.height)}
        />
      ))}
    </div>
  );
}

function Frame({ address, onMessage, ...frame }: FrameProps & IframeHTMLAttributes<HTMLIFrameElement>): JSX.Element {
  const element = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => {
    function hear({ source, data }: MessageEvent<EmbedMessage>): void {
      if (source === element.current?.contentWindow) onMessage(data);
    }
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, [onMessage]);
  return <iframe {...frame} ref={element} src={address} />;
}
