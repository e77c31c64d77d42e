"""The two figures of Hartung et al., as SVG."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import published
from .tables import Metrics

_BAR_WIDTH = 0.27


def make_figures(hartung: Metrics) -> dict[str, str]:
    """Each figure's SVG element, under the key of its table."""
    figures = {}
    for key, draw in {"subsets": _draw_subsets, "asta": _draw_asta}.items():
        # The salt makes element ids repeatable, and distinct between figures in one page.
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": key}):
            figure = Figure(figsize=(8, 3.8), layout="constrained")
            axes = figure.subplots()
            axes.spines[["top", "right"]].set_visible(False)
            axes.set_axisbelow(True)
            axes.grid(axis="y", color="0.9")
            draw(axes, hartung)
            buffer = io.StringIO()
            blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            figure.savefig(buffer, format="svg", metadata=blank)
        figures[key] = "<svg" + buffer.getvalue().partition("<svg")[2]
    return figures


def _draw_subsets(axes: Axes, metrics: Metrics) -> None:
    results, marks = metrics["experiment_2"], []
    for i, ((regime, label), color) in enumerate(
        zip(published.REGIMES.items(), ("#4c8fc4", "#a9cce8", "#eeb063"))
    ):
        places = [x + (i - 1) * _BAR_WIDTH for x in range(len(results))]
        scores = [results[subset][regime]["p_at_1"] for subset in results]
        means, errors = [s["mean"] for s in scores], [s["sd"] or 0 for s in scores]
        axes.bar(places, means, _BAR_WIDTH, yerr=errors, label=label, color=color, ecolor="0.4")
        quoted = (published.SUBSETS[subset].get(regime) for subset in results)
        marks += [(x, value) for x, value in zip(places, quoted) if value]
    axes.plot(*zip(*marks), "kD", markersize=5, label="Paper")
    axes.set_xticks(range(len(results)), [subset.title() for subset in results])
    axes.set(ylabel="P@1", ylim=(0, 1))
    axes.legend(ncols=4, frameon=False, loc="lower center", bbox_to_anchor=(0.5, 1))


def _draw_asta(axes: Axes, metrics: Metrics) -> None:
    for (key, scores), marker in zip(metrics["experiment_4"].items(), "xs^vo"):
        means, errors = zip(*((score["mean"], score["sd"] or 0) for score in scores.values()))
        cutoffs = [f"> {cutoff}" for cutoff in scores]
        axes.errorbar(cutoffs, means, errors, marker=marker, label=published.SIMILARITY[key][0])
    axes.set(xlabel="Human similarity rating", ylabel="ASTA-5", ylim=(0, None))
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
