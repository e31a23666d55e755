// A link to pass on: as text, as a QR code, and through the device's own sharing.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { encode } from "uqr";
import { Button } from "./controls";

export function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 3, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={squares.join("")} />
    </svg>
  );
}

export function NoLink() {
  return (
    <p class="failure">
      Only this machine can reach the server, so there is no link to send. Start it with{" "}
      <code>--web 0.0.0.0</code>, or give a <code>--public-url</code> that others can reach.
    </p>
  );
}

export function Share({ link }: { link: string }) {
  const [field, copied] = [useRef<HTMLInputElement>(null), useSignal(false)];
  const copy = () => {
    // Unlike navigator.clipboard, this also works over plain http.
    field.current?.select();
    copied.value = document.execCommand("copy");
  };
  return (
    <div class="share">
      <QrCode text={link} />
      <input
        ref={field}
        readOnly
        aria-label="Link"
        value={link}
        onFocus={() => field.current?.select()}
      />
      <div class="buttons">
        <Button kind="primary" aria-live="polite" onClick={copy}>
          {copied.value ? "Copied" : "Copy the link"}
        </Button>
        {"share" in navigator && (
          <Button onClick={() => navigator.share({ url: link }).catch(() => {})}>Send…</Button>
        )}
      </div>
    </div>
  );
}
