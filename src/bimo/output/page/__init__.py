"""Pages as shapes, and the PNG, SVG and PDF files that are made from them."""
