"""Which words count, in which languages, and on which model's scale."""

import pytest

from central_brain.core import clock
from tests.support import configure, contract, sql

NOTES = (
    "parseInvoiceTotal rounds half up",
    "We picked RabbitMQ for the order queue",
    "The login page is slow when the avatar images are large",
    "Deploys happen on Tuesday mornings after the standup",
)
OFF_TOPIC = (
    "order flowers",
    "what is a good way to order pizza for a large party",
    "how long should I slow cook a leg of lamb before guests turn up",
    "which page of the novel has the shipwreck and the storm at sea",
)


def add(brain, *texts):
    for text in texts:
        brain("knowledge add", text=text)


def found(brain, query):
    return [item["id"] for item in brain("search", query=query)["items"]]


@pytest.mark.parametrize("pooling", [None, "mean", "cls"])
def test_a_name_counts_for_more_than_a_small_word_and_another_topic_finds_nothing(brain, request, pooling):
    """Pooled by its first token, the model gives any two texts a high cosine, as many other models do."""
    if pooling:
        request.getfixturevalue("model")
        configure(f'embedding_pooling = "{pooling}"')
    add(brain, *NOTES)
    for query in (
        "why did we end up with rabbitmq?",
        "remind me, when we compared the brokers last spring, how did we end up with rabbitmq?",
    ):
        assert found(brain, query) == ["K2"]
    assert found(brain, "half up")[0] == "K1"
    assert found(brain, "how do penguins keep their eggs warm") == []
    if pooling:
        assert found(brain, "when do releases go out to production")[0] == "K4"


@pytest.mark.parametrize("query", OFF_TOPIC)
def test_without_a_model_one_everyday_word_in_common_is_no_answer(brain, query):
    add(brain, *NOTES)
    assert found(brain, query) == []


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Пароль хранится в хранилище", "пароля"),
        ("Ёмкость очереди ограничена", "какая емкость у очередей?"),
        ("Die Rechnungen werden nie gelöscht", "Rechnung"),
        ("Las contraseñas se guardan cifradas", "cifrado"),
        ("Les journaux sont dans le dossier", "journal"),
        ("Le fatture non sono modificabili", "fattura"),
        ("Οι κωδικοί αποθηκεύονται", "κωδικός"),
    ],
)
def test_another_form_of_a_word_is_found_in_other_languages(brain, text, query):
    add(brain, *NOTES, text)
    assert found(brain, query) == ["K5"]


def test_an_english_word_in_a_german_note_does_not_lift_it(brain):
    add(brain, "Der Server ist nie mit dem Netz verbunden", *(f"server {n}" for n in ("a1", "b1", "c1")))
    assert found(brain, "server")[-1] == "K1"
    assert sql("SELECT name FROM search_languages") == [("german",)]


def test_every_kind_of_result_has_its_date(brain, repo):
    add(brain, "The limiter is a token bucket")
    brain("failure add", message="The limiter crashed")
    brain("goal create", **contract(title="A limiter"))
    dates = [item["created_at"][:10] for item in brain("search", query="limiter")["items"]]
    assert dates == [clock.now()[:10]] * 3
