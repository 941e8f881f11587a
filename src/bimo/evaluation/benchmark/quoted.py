"""What the ZiGAN paper reports for the benchmark's styles, which are its 2, 5 and 7."""

STYLES = ("liu-gongquan", "yan-zhenqing", "yu-shinan")

TABLES = {  # method and shots: IoU (its table 4) and top-1 (its table 5)
    ("zi2zi", 100): ((0.353, 0.381, 0.274), (0.075, 0.105, 0.094)),
    ("pix2pix", 100): ((0.374, 0.416, 0.281), (0.000, 0.000, 0.068)),
    ("U-GAT-IT", 100): ((0.315, 0.346, 0.243), (0.025, 0.128, 0.166)),
    ("CycleGAN", 100): ((0.241, 0.379, 0.254), (0.064, 0.351, 0.351)),
    ("StarGAN", 100): ((0.300, 0.373, 0.151), (0.002, 0.007, 0.002)),
    ("CalliGAN", 100): ((0.345, 0.382, 0.278), (0.083, 0.108, 0.104)),
    ("ZiGAN, no style loss", 100): ((0.402, 0.417, 0.291), (0.283, 0.260, 0.325)),
    ("ZiGAN, no alignment loss", 100): ((0.326, 0.383, 0.272), (0.160, 0.294, 0.288)),
    ("ZiGAN", 100): ((0.389, 0.408, 0.293), (0.740, 0.592, 0.694)),
    ("zi2zi", 200): ((0.395, 0.426, 0.274), (0.346, 0.323, 0.196)),
    ("pix2pix", 200): ((0.398, 0.432, 0.292), (0.170, 0.213, 0.149)),
    ("U-GAT-IT", 200): ((0.339, 0.367, 0.249), (0.268, 0.283, 0.184)),
    ("CycleGAN", 200): ((0.360, 0.372, 0.255), (0.304, 0.347, 0.385)),
    ("StarGAN", 200): ((0.331, 0.374, 0.210), (0.012, 0.013, 0.005)),
    ("CalliGAN", 200): ((0.347, 0.414, 0.289), (0.169, 0.276, 0.230)),
    ("ZiGAN, no style loss", 200): ((0.397, 0.438, 0.295), (0.614, 0.620, 0.593)),
    ("ZiGAN, no alignment loss", 200): ((0.379, 0.394, 0.287), (0.583, 0.566, 0.582)),
    ("ZiGAN", 200): ((0.407, 0.436, 0.316), (0.631, 0.689, 0.722)),
}

DIFFERENCES = """\
- `brush` is pretrained on other hands, and starts from Kai. ZiGAN and its baselines learn from the
  shots alone, and start from Song.
- Our ZiGAN, its ablations and its baselines are at the `small` size, unless the row says `paper`.
- Our split is by character, so no test character is among the shots. The paper's is by image, and
  it tests on about 6,000 glyphs a style.
- Top-1 is by different recognisers. The paper fits its own to the ground truth of all its styles;
  ours is fitted to none of the test glyphs.
- The paper gives no ink ratio, and fatter strokes raise IoU. It does not name the layer behind its
  FID, so that is not quoted.
"""


def quoted(styles: list[str]) -> list[dict]:
    """The paper's rows, for those of `styles` that it has."""
    rows = [
        {
            "method": method,
            "shots": shots,
            "styles": {
                style: {"iou": iou, "top1": top1}
                for style, iou, top1 in zip(STYLES, *scores, strict=True)
                if style in styles
            },
        }
        for (method, shots), scores in TABLES.items()
    ]
    return [row for row in rows if row["styles"]]
