"""Formulas as MathML, which a browser sets with no script."""

import re

from math_core import LatexToMathML

# Chromium drops the bracket of \big)^2 below the line, unless something stands beside it.
BIG_BASE = re.compile(r"(<msu(?:b|p|bsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")


def to_mathml(latex: str, is_displayed: bool) -> str:
    converter = LatexToMathML(continue_on_error=True, allow_unreliable_rendering=True)
    mathml = converter.convert_with_local_state(latex, displaystyle=is_displayed)
    return BIG_BASE.sub(r"\1<mrow>\2<mi></mi></mrow>", mathml)
