const PATHS = {
  share: "M10 14l4-4M8.5 11.5l-2 2a3 3 0 004 4l2-2M15.5 12.5l2-2a3 3 0 00-4-4l-2 2",
  more: "M5 11.5v1h1v-1zM11.5 11.5v1h1v-1zM18 11.5v1h1v-1z",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19h14",
  open: "M4 18V6h5l2 2h9v10z",
  shelf: "M7 4h10v16l-5-4-5 4z",
  close: "M6 6l12 12M18 6L6 18",
  back: "M14 6l-6 6 6 6",
  forward: "M10 6l6 6-6 6",
  play: "M8 5l11 7-11 7z",
  pause: "M9 6v12M15 6v12",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
