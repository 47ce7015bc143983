const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Long enough that something which keeps happening stays lit, and does not blink. */
const HELD_MS = 2500;

/** The timing of a highlight that fades. With reduced motion, its first keyframe is held still instead. */
export function flashTiming(fading: KeyframeAnimationOptions): KeyframeAnimationOptions {
  return reducedMotion.matches ? { duration: HELD_MS, easing: "step-end" } : fading;
}
