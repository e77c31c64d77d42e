import os
import pickle
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_attr.batch import Annotator, CategoryInventories, annotate_pandas, annotate_spark
from spacy_attr.tables.markup import VisibleText

TITLES = ["oval mirror with a black frame", None, "large red backpack", "", "=1+1"]
TABLE = pa.table({"sku": [f"00{i}" for i in range(len(TITLES))], "title": TITLES})

# The first variant lies before its product, and the second after another product.
EXPORT = pa.table(
    {
        "handle": ["a", "a", "b", "a", "b", "c"],
        "title": [None, "red cotton shirt", "round oak table", " ", "", ""],
        "body": [None, "", "Color: black", None, None, None],
        "kind": [None, "Tops", "Tables", None, None, None],
    }
)
EXPORT_SETTINGS = {
    "column": ["title", "body"],
    "group_column": "handle",
    "category_column": "kind",
    "inventory": CategoryInventories({"tops": ["MATERIAL"], "tables": ["SHAPE"]}, ["COLOR"]),
    "layout": "facets",
}
SHIRT, OAK_TABLE, NOTHING = ["red", "cotton", None], ["black", None, "round"], [None] * 3
EXPORT_FACETS = ["facet_color", "facet_material", "facet_shape"]


def rows(annotator, table=TABLE, size=None):
    batches = annotator(table.to_batches(size))
    return pa.Table.from_batches(batches, annotator.schema(table.schema)).to_pylist()


def approximately(value):
    """Scores are rounded, so the last digit may depend on the batch."""
    if isinstance(value, dict):
        return {key: approximately(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(approximately, value))
    return pytest.approx(value, abs=2e-4) if isinstance(value, float) else value


@pytest.mark.parametrize("layout", ["nested", "wide", "facets", "long"])
def test_results_do_not_depend_on_the_batches(layout):
    annotator = Annotator("title", layout=layout)
    assert rows(annotator, size=1) == approximately(rows(annotator))


def test_the_model_is_loaded_once_and_not_pickled():
    annotator = Annotator("title", inventory=["COLOR", "SIZE"])
    runner, data = annotator.runner, pickle.dumps(annotator)
    assert len(data) < 1000 and pickle.loads(data).runner is runner


def test_new_words_do_not_stay_in_the_vocabulary():
    annotator, sizes = Annotator("title"), []
    vocab = annotator.runner.nlp.vocab
    for part in range(3):
        table = pa.table({"title": [f"red shirt Q{part}x{n}" for n in range(300)]})
        assert {row["attributes"][0]["label"] for row in rows(annotator, table)} == {"COLOR"}
        sizes.append((len(vocab.strings), len(list(vocab))))
    assert len(set(sizes)) == 1


def test_threads_may_share_an_annotator():
    annotator = Annotator("title")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(rows, [annotator] * 12)) == [rows(annotator)] * 12


@settings(derandomize=True, max_examples=40, suppress_health_check=list(HealthCheck), deadline=None)
@given(st.lists(st.text() | st.sampled_from([" red ", " mug ", "<b>", " not "]), max_size=8))
def test_offsets_point_into_the_cell(parts):
    text = "".join(parts)
    for row in rows(Annotator(layout="long"), pa.table({"text": [text]})):
        assert 0 <= row["start"] < row["end"] <= len(text) and 0 <= row["score"] <= 1
        assert VisibleText(text[row["start"] : row["end"]]).text.split() == row["value"].split()


@pytest.mark.parametrize(
    "kind", [pa.string_view(), pa.binary(), pa.large_binary(), pa.binary_view()]
)
@pytest.mark.parametrize("layout", ["nested", "long"])
def test_every_arrow_type_of_text_is_read_and_kept(kind, layout):
    annotator = Annotator("title", layout=layout)
    typed = TABLE.set_column(1, "title", pa.array(TITLES, kind))
    (result,) = annotator(typed.to_batches())
    assert result["title"].type == kind
    assert result["head"].to_pylist() == [row["head"] for row in rows(annotator)]


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(ValueError, match="not UTF-8"):
        rows(Annotator("title"), pa.table({"title": [b"\xff\xd8"]}))


@pytest.mark.parametrize("layout", ["nested", "long"])
def test_pandas_keeps_its_index_and_types(layout):
    pd = pytest.importorskip("pandas")
    frame = TABLE.to_pandas().assign(mixed=[1, "a", None, 2.5, ()]).set_axis([5, 5, 3, 2, 1])
    result = annotate_pandas(frame, "title", layout=layout)
    expected = rows(Annotator("title", layout=layout))
    sources = [int(row["sku"]) for row in expected]
    pd.testing.assert_frame_equal(result[frame.columns], frame.iloc[sources])
    column = "attributes" if layout == "nested" else "value"
    assert result[column].tolist() == [row[column] for row in expected]
    assert list(annotate_pandas(frame[:0], layout=layout).columns) == list(result.columns)


def test_a_stream_serves_the_variants_that_follow_their_product():
    ordered = EXPORT.take([1, 0, 3, 2, 4, 5])
    found = rows(Annotator(**EXPORT_SETTINGS), ordered, size=1)
    expected = [SHIRT] * 3 + [OAK_TABLE] * 2 + [NOTHING]
    assert [[row[name] for name in EXPORT_FACETS] for row in found] == expected


def test_pandas_serves_variants_in_any_order():
    pytest.importorskip("pandas")
    found = annotate_pandas(EXPORT.to_pandas(), **EXPORT_SETTINGS)[EXPORT_FACETS].astype(object)
    expected = [SHIRT, SHIRT, OAK_TABLE, SHIRT, OAK_TABLE, NOTHING]
    assert found.where(found.notna(), None).to_numpy().tolist() == expected


def test_each_categorys_inventory_is_prepared_once(monkeypatch):
    inventory = CategoryInventories({"Tops": ["FIT"], "Tables": ["SHAPE"]})
    annotator = Annotator("title", category_column="kind", inventory=inventory)
    rows(annotator, EXPORT)
    monkeypatch.delattr(type(annotator.runner.selector), "prepare")
    found = rows(pickle.loads(pickle.dumps(annotator)), EXPORT, size=1)
    assert [pair["label"] for pair in found[2]["attributes"]] == ["SHAPE"]


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.floats(0, 1))
def test_a_threshold_only_drops(threshold):
    everything = rows(Annotator("title"))
    for row, whole in zip(rows(Annotator("title", threshold=threshold)), everything):
        assert row["attributes"] == [a for a in whole["attributes"] if a["score"] >= threshold]
        assert row["head"] == (whole["head"] if (whole["head_score"] or 0) >= threshold else None)


def test_spark_equals_one_process(monkeypatch):
    sql = pytest.importorskip("pyspark.sql")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark needs Java")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    options = {
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
    }
    with sql.SparkSession.builder.master("local[2]").config(map=options).getOrCreate() as spark:
        frame = spark.createDataFrame(TABLE.to_pylist(), "sku string, title string")
        for layout in ("nested", "wide", "facets", "long"):
            result = annotate_spark(frame, "title", layout=layout).collect()
            expected = approximately(rows(Annotator("title", layout=layout)))
            assert [row.asDict(recursive=True) for row in result] == expected
        dotted = annotate_spark(frame.toDF("Item No.", "Desc. `1`"), "Desc. `1`")
        assert dotted.columns[:3] == ["Item No.", "Desc. `1`", "head"]
        assert tuple(dotted.first()[:3]) == ("000", TITLES[0], "mirror")
        export = spark.createDataFrame(EXPORT).repartition(3)
        found = annotate_spark(export, **EXPORT_SETTINGS).orderBy("handle").select(EXPORT_FACETS)
        assert list(map(list, found.collect())) == [SHIRT] * 3 + [OAK_TABLE] * 2 + [NOTHING]
        with pytest.raises(ValueError, match="prefix"):
            annotate_spark(frame.withColumnRenamed("sku", "price"), "title", layout="wide")
