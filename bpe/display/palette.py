"""The tokens' colours on a light background. A test holds the page's style sheet to them."""

INK = "#1c2024"
FAINT_INK = "#43484f"
EDGE = "#1c202459"

FILLS = (
    "#ffdcd3", "#d2e6ff", "#fcebb0", "#e6dbff", "#cdeed2", "#ffdaec", "#c6eef0", "#ffe0bb",
    "#ffbfb0", "#afd1ff", "#f3d775", "#d1bfff", "#a4dfaf", "#ffbbdb", "#94dde2", "#ffc688",
)  # fmt: skip

FONT = "ui-monospace,Menlo,Consolas,monospace"
