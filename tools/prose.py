"""A notebook's prose, held against what its labs compute.

A test ties numbers to their sentence with `says("an AUC of {}", value)`. `Prose.check` then fails
on any number that no test ties, and on any preset or button that the passage's lab lacks.
"""

import ast
import pickle
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from lecturelib.exercises import Question
from lecturelib.live import Seed, Stepper
from tools import book

WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
SPELT = {word: value for value, word in enumerate(WORDS.split())} | {"thirty": 30, "forty": 40}
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", "{},_")

DIGITS = r"\d+(?:(?:,|\{,\}|_)\d{3})*(?:\.\d+)?"
POWER = rf"(?:{DIGITS}(?:\\times|×))?10(?:\^\d|\^\{{-?\d+\}}|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
SIGN = r"(?:(?<![\w)}])[-−])?"
NUMERAL = rf"(?<![\d.]){SIGN}(?>{POWER}|{DIGITS}(?:%| million)?)"
NUMBER = rf"{NUMERAL}|\b(?i:{'|'.join(SPELT)})\b"
HEDGE = r"(?i:about|near|roughly) \$?$"

NOT_PROSE = r"(?s:```.*?```)|`[^`]*`|(?<=\])\([^)]*\)"  # code, and where a link leads
FORMULA = r"\$\$[^$]*\$\$|\$[^$]*\$"
WHOLE = r"(?![\d%]|\.\d|(?:,|\{,\})\d{3}| million)"  # the number ends here
NUMBERED = "lab|notebook|section|lecture|figure|exercise|result|unit|step"
WORK = r"(?m)^- .*\((?:1[7-9]|20)\d\d\)\. .*"  # one to read, with its title and chapter
NO_RESULT = [
    r"(?m)^#.*|\[[^]]*\](?=\()",  # headings, and the links that repeat them
    r"(?m)^\*[^*\n]+\*$|^\|.*\]\(.*",  # bylines and tables of links, with their times to read
    rf"\b(?i:{NUMBERED})(?:s \d+(?:, \d+)* and)? \d\d?{WHOLE}",  # cross-references
    rf"(?:1[7-9]|20)\d\d{WHOLE}|\d+ (?:January|February)",  # years and dates
    rf"[-−]?[01]{WHOLE}",  # labels, and the ends of a probability
    r"\$\$[^$]*\$\$",  # displayed formulas, which define
    r"<div class=.*|<summary>.*</summary>",  # a question's options are for `picks`
    WORK,
]
# Subscripts, a letter's power, and the 2 of squares and halves. But "$d=2$" is a setting.
NO_RESULT_IN_FORMULA = rf"(?:_|[a-z]\^)\d|frac12|-?2{WHOLE}(?!\$)|(?<![=<>-])(?<!\\approx)-?2(?=\$)"
# Results are told in these folds, so there a word from "three" up counts as a number too.
NOTES = r"(?s)<summary>What to notice</summary>.*?</details>"

ITALIC = r"(?<![*\w])\*([^*\n]+)\*(?!\*)"
EMPHASIS = r"[a-z -]+"  # so a preset's title needs a capital, a digit or a symbol
BUTTON = r"(?:[Pp]ress(?:ing| of)? \*\*|\*\*(?=New ))([^*]+)\*\*"

_readouts = {}


def reads(lab, preset=None, **settings):
    """A lab's readout at its start or at a preset, with any further settings."""
    settings = ({} if preset is None else dict(lab.presets[preset])) | settings
    key = lab, pickle.dumps(settings)
    if key not in _readouts:
        _readouts[key] = lab.frame(**settings).readout
    return _readouts[key]


def parse(written):
    """A written number's value, and what its last digit is worth."""
    if written.lower() in SPELT:
        return SPELT[written.lower()], 1
    plain = written.translate(RAISED).replace("\\times", "×")
    if re.fullmatch(POWER, written):
        front, _, power = plain.rpartition("×")
        digits, scale = front or "1.0", 10.0 ** int(power[2:].lstrip("^"))
    else:
        digits, unit = re.fullmatch(r"([-\d.]+)(.*)", plain).groups()
        scale = {"": 1, "%": 0.01, " million": 1e6}[unit]
    return float(digits) * scale, 10.0 ** -len(digits.partition(".")[2]) * scale


def agrees(written, value, hedged=False):
    """Whether `value`, or each of several, rounds to what is written."""
    quoted, last_digit = parse(written)
    if hasattr(value, "expected"):  # pytest.approx, which brings its own tolerance
        return quoted == value
    if hedged:  # "about 1,100" is good to the hundred
        last_digit *= 10 ** len(re.search("0*$", written.translate(RAISED))[0]) if quoted else 1
    errors = np.abs(np.asarray(value, float) - quoted)
    return errors.size > 0 and bool(np.all(errors <= 0.500001 * last_digit))


def pattern(words):
    """A regular expression for `words`, in which {} is a number and … skips part of a line."""
    return re.escape(words).replace(r"\{\}", f"({NUMBER})").replace("…", ".*?")


def number(words, text):
    """The first number in `text` that follows `words`, or that stands for their {}."""
    found = re.search(pattern(words if "{}" in words else words + " {}"), text)
    assert found, f"There is no number at “{words}” in:\n{text}"
    return parse(found[1])[0]


@dataclass
class Section:
    """What stands under one `##` heading."""

    text: str = ""
    code: str = ""
    labs: list = field(default_factory=list)

    def presets(self):
        return {title: lab for lab in self.labs for title in lab.presets}

    def buttons(self):
        controls = [control for lab in self.labs for control in lab.controls.values()]
        labels = {control.label for control in controls if isinstance(control, Seed)}
        if any(isinstance(control, Stepper) for control in controls):
            labels |= {"Play", "Step"}
        return labels | {"Reset"}

    def italics(self):
        """The italics that are neither emphasis nor a byline, and so name something to press."""
        masked = re.sub(FORMULA, lambda formula: " " * len(formula[0]), self.text)
        lines = self.text.splitlines()
        masked = re.sub(WORK, lambda work: " " * len(work[0]), masked)
        return [
            found
            for found in re.finditer(ITALIC, masked)
            if not re.fullmatch(EMPHASIS, found[1]) and found[0] not in lines
        ]

    def preset_before(self, position):
        """The preset that this paragraph or bullet has last named, if any."""
        start = self.text.rfind("\n", 0, position)
        named = [found[1] for found in self.italics() if start < found.start() < position]
        return next((title for title in reversed(named) if title in self.presets()), None)

    def results(self):
        """The numbers that a test must tie."""
        spans = [found.span() for rule in NO_RESULT for found in re.finditer(rule, self.text)]
        spans += [found.span() for found in self.italics()]
        for formula in re.finditer(FORMULA, self.text):
            constants = re.compile(NO_RESULT_IN_FORMULA).finditer(self.text, *formula.span())
            spans += [found.span() for found in constants]
        numbers = list(re.finditer(NUMERAL, self.text))
        for notes in re.finditer(NOTES, self.text):
            words = re.compile(NUMBER).finditer(self.text, *notes.span())
            numbers += [found for found in words if SPELT.get(found[0].lower(), 0) >= 3]
        return [
            found
            for found in numbers
            if not any(start <= found.start() and found.end() <= end for start, end in spans)
        ]

    def sentence(self, position):
        ends = [0, *(end.end() for end in re.finditer(r"[.?!] |\n|$", self.text))]
        start = max(end for end in ends if end <= position)
        return self.text[start : min(end for end in ends if end > position)].strip("- \n")


@dataclass
class Place:
    """Where a number stands: in the section of a lab, and perhaps after the name of a preset."""

    section: Section
    preset: str | None

    @property
    def lab(self):
        if self.preset:
            return self.section.presets()[self.preset]
        assert len(self.section.labs) == 1, "No one lab is meant here. Use number(…, reads(lab))."
        return self.section.labs[0]

    @property
    def values(self):
        starts = {name: control.start for name, control in self.lab.controls.items()}
        return starts | (dict(self.lab.presets[self.preset]) if self.preset else {})

    def shown(self, words, **settings):
        return number(words, reads(self.lab, self.preset, **settings))


def shown(words, **settings):
    """For `says`: a number in the readout, at the preset that the prose names, or at the start."""
    return lambda place: place.shown(words, **settings)


def setting(name):
    """For `says`: a control's value, at the preset that the prose names, or at the start."""
    return lambda place: place.values[name]


def coded(words):
    """For `says`: a constant in the section's code, where no readout or name gives it."""
    return lambda place: number(words, place.section.code)


def regardless(value):
    """For `says`: a number that follows a preset's name, and is not about that preset."""
    return lambda place: value


def tied_in(source, function="says"):
    """The words that a test file passes to `says`, or the names that it passes to `picks`.

    They are read from its source, so it does not matter which tests run, or in which process. A
    call counts only if it is sure to run: in the body of a test, outside any branch or loop.
    """
    return [
        call.args[0].value
        for test in ast.parse(source).body
        if isinstance(test, ast.FunctionDef) and test.name.startswith("test_")
        for statement in test.body
        if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call)
        if ast.unparse(call.func) == function and isinstance(call.args[0], ast.Constant)
    ]


class Prose:
    """The markdown of a notebook's `cells`, in sections that know their `labs`."""

    def __init__(self, cells, labs):
        self.sections = [Section()]
        asked = (Question._read(c.source) for c in cells if c.cell_type == "markdown")
        self.questions = {one.name.partition("-")[2]: one for one in asked if one}
        for cell in cells:
            if cell.cell_type == "code":
                self.sections[-1].code += cell.source + "\n"
                self.sections[-1].labs += [labs[name] for name in book.labs_in(cell.source)]
            elif cell.cell_type == "markdown":
                text = re.sub(NOT_PROSE, lambda cut: "()" * cut[0].startswith("("), cell.source)
                rest, *new = re.split(r"(?m)^(?=## )", text + "\n\n")
                self.sections[-1].text += rest
                self.sections += map(Section, new)

    def find(self, words):
        """The one place that has these words: its section, and the match."""
        places = [
            (s, found) for s in self.sections for found in re.finditer(pattern(words), s.text)
        ]
        assert places, f"The prose does not say “{words}”."
        assert len(places) == 1, f"“{words}” fits more than one sentence:\n" + "\n".join(
            section.sentence(found.start()) for section, found in places
        )
        return places[0]

    def says(self, words, *values):
        """Assert that the prose has these words, and that each {} is its value, as rounded there.

        A value is a number, several that must all agree, a `pytest.approx`, or a function of the
        number's `Place`. After the name of a preset it must be a function, so that the prose
        chooses the preset, and not the test.
        """
        __tracebackhide__ = True
        section, found = self.find(words)
        for slot, (written, value) in enumerate(zip(found.groups(), values, strict=True), 1):
            position = found.start(slot)
            place, sentence = (
                Place(section, section.preset_before(position)),
                section.sentence(position),
            )
            assert callable(value) or not place.preset, (
                f"{written} follows *{place.preset}*, so compute it there, as `shown` and "
                f"`setting` do, or mark it `regardless`:\n{sentence}"
            )
            value = value(place) if callable(value) else value
            hedged = re.search(HEDGE, section.text[:position][-12:])
            assert agrees(written, value, hedged), (
                f"The prose has {written} where the value is {value}:\n{sentence}"
            )

    def picks(self, name, truths):
        """Assert that a question's right option is the one and only true one.

        `truths` maps some words of each option to whether that option holds. An option that has a
        number gives it to a function: {"About {}": lambda share: abs(share - found) < 0.1}.
        """
        __tracebackhide__ = True
        question, used = self.questions[name], set()
        for option in question.options:
            fits = {w: found for w in truths if (found := re.search(pattern(w), option))}
            assert len(fits) == 1, f"“{option}” must fit one of {list(truths)}, not {list(fits)}."
            ((words, found),) = fits.items()
            truth = truths[words]
            holds = truth(*(parse(n)[0] for n in found.groups())) if callable(truth) else truth
            assert bool(holds) == (option == question.right), f"{name}: “{option}” is {holds}."
            used.add(words)
        assert used == set(truths), f"No option fits {set(truths) - used}."

    def faults(self, tied, free=()):
        """A line for each number that is neither `tied` nor `free`, and each unknown name."""
        slots, names, faults = set(), set(), []
        for words in [*tied, *free]:
            section, found = self.find(words)
            slots |= {(id(section), found.start(i + 1)) for i in range(len(found.groups()))}
            names |= {found[0]} if words in free else set()
        for section in self.sections:
            wrong = [
                (f"No test ties {found[0]}", found)
                for found in section.results()
                if (id(section), found.start()) not in slots
            ]
            known = {*section.presets(), *section.buttons()}
            wrong += [
                (f"This section's lab has no preset or button “{found[1]}”", found)
                for found in [*section.italics(), *re.finditer(BUTTON, section.text)]
                if found[1] not in known and found[0] not in names
            ]
            faults += [f"{fault}: {section.sentence(found.start())}" for fault, found in wrong]
        return faults

    def check(self, test_file, free=(), unpicked=()):
        """Assert that this file's tests tie every number, and that every preset and button exists.

        `free` lists the exceptions: words whose {} is no result, or italics that are no preset.
        Each question needs a call of `picks`, but for the `unpicked`, which no number can settle.
        """
        __tracebackhide__ = True
        source = Path(test_file).read_text(encoding="utf-8")
        faults = self.faults(tied_in(source), free)
        picked = {*tied_in(source, "picks"), *unpicked}
        faults += [
            f"No test picks the answer to {name}." for name in self.questions.keys() - picked
        ]
        assert not faults, "\n".join(faults)
