"""Pages as SVG."""

import math
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from bimo.output.page.paths import svg_path, units_for
from bimo.output.page.scene import Page, Shape


def save_svg(page: Page, path: Path, title: str) -> None:
    """One path a shape, at its size in millimetres. It needs no font and no other file."""
    width, height = f"{page.width:.2f}", f"{page.height:.2f}"
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    root.attrib |= {"width": f"{width}mm", "height": f"{height}mm"}
    SubElement(root, "title").text = title
    for shape in page.shapes:
        if shape.outline:
            SubElement(root, "path", _attributes(shape))
    indent(root, "")
    ElementTree(root).write(path, "utf-8", xml_declaration=True)


def _attributes(shape: Shape) -> dict[str, str]:
    colour, scale = f"#{bytes(shape.colour).hex()}", shape.scale / units_for(shape)
    turn = f" rotate({math.degrees(shape.turn):.2f})" if shape.turn else ""
    found = {"aria-label": shape.label} if shape.label else {}
    found["transform"] = f"translate({shape.x:.3f} {shape.y:.3f}){turn} scale({scale:.6g})"
    found["fill"] = "none" if shape.pen else colour
    if shape.pen:
        found |= {"stroke": colour, "stroke-width": f"{shape.pen / scale:.2f}"}
        found["stroke-linejoin"] = "round"
    return found | {"d": svg_path(shape.outline, units_for(shape))}
