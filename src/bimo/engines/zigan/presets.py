"""A preset is a method at a size: `small`, `paper`, `no-style`, `no-style-paper` and so on."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Method:
    """The weight of each loss, and what the discriminators are. The defaults are ZiGAN's."""

    gan: float = 5  # λ1
    cycle: float = 10  # λ2
    identity: float = 10  # λ2
    l1: float = 50  # λ3 α
    constancy: float = 10  # λ3
    style: float = 10  # λ4
    source_constancy: float = 0  # zi2zi's: between a Song glyph's code and its translation's
    paired: bool = True  # whether there are batches of pairs
    unpaired: bool = True  # and of other Song glyphs, in turn
    both_ways: bool = True
    cam: bool = True
    with_global: bool = True  # a global discriminator beside the local one
    conditional: bool = False  # whether discriminators see the source glyph


@dataclass(frozen=True)
class Size:
    """The networks' dimensions and the schedule. The defaults are the paper's."""

    channels: int = 3
    widths: tuple[int, ...] = (64, 128, 256, 512, 512, 512, 512, 512)  # of the encoder's layers
    discriminator_width: int = 64
    strides: tuple[int, int] = (3, 5)  # halvings in the local and the global discriminator
    batch: int = 16
    rate: float = 3e-4  # halved after each third of the steps
    epochs: int = 1500
    steps: int | None = None  # in place of epochs, so that time does not grow with the samples
    unpaired: int = 6000
    enlarges: bool = True  # pairs at random, which would undo a layout
    layout_steps: int = 0  # of the warp in front, which only a method with pairs has

    @property
    def side(self) -> int:
        """Each layer halves it, down to one pixel."""
        return int(2 ** len(self.widths))


@dataclass(frozen=True)
class Preset:
    method: Method
    size: Size

    @property
    def lays_out(self) -> bool:
        return bool(self.size.layout_steps and self.method.l1)


PAPER = Size()
SMALL = Size(
    1,
    (16, 32, 64, 64, 32, 32),
    16,
    (2, 3),
    8,
    2e-3,
    steps=800,
    enlarges=False,
    layout_steps=1500,
)

_PLAIN = Method(1, 0, 0, 0, 0, 0, cam=False, with_global=False)
_PIX2PIX = replace(_PLAIN, l1=100, unpaired=False, both_ways=False, conditional=True)
METHODS = {
    "no-style": Method(style=0),
    "no-alignment": Method(l1=0, constancy=0),
    "no-cam": Method(cam=False),
    "pix2pix": _PIX2PIX,
    "zi2zi": replace(_PIX2PIX, source_constancy=15),
    "cyclegan": replace(_PLAIN, cycle=10, identity=5, paired=False),
}
PRESETS = {
    "small": Preset(Method(), SMALL),
    "no-layout": Preset(Method(), replace(SMALL, layout_steps=0)),
    "paper": Preset(Method(), PAPER),
    **{name: Preset(method, SMALL) for name, method in METHODS.items()},
    **{f"{name}-paper": Preset(method, PAPER) for name, method in METHODS.items()},
    "tiny": Preset(
        Method(), replace(SMALL, steps=20, unpaired=64, layout_steps=20)
    ),  # to try a change
}
