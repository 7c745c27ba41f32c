"""Both trainable components follow spaCy's contract for a `TrainablePipe`."""

import numpy as np
import pytest
import spacy
from thinc.api import fix_random_seed

from spacy_summ import SummarizerError
from support import make_pipeline
from support.texts import HARBOUR
from support.training import (
    TRAINABLE_FACTORIES,
    compute_scores,
    initialize_from_scratch,
    make_examples,
)

pytestmark = pytest.mark.parametrize("factory", TRAINABLE_FACTORIES)

NARROW_MODELS = {
    "learned_summarizer": {"embedding_width": 4, "sentence_width": 12, "ngram_width": 6},
    "keyphrase_classifier": {"embedding_width": 4, "hidden_width": 12},
}


def test_custom_widths_train_save_and_load(factory, tmp_path):
    nlp, optimizer = initialize_from_scratch(factory, model=NARROW_MODELS[factory])
    examples = make_examples(nlp)
    losses = [nlp.update(examples, sgd=optimizer)[factory] for _ in range(30)]
    assert sum(losses[-5:]) < sum(losses[:5])
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert compute_scores(loaded) == compute_scores(nlp)
    embedding, mlp, *_ = loaded.get_pipe(factory).model.layers
    assert (embedding.get_dim("nO"), mlp.layers[0].get_dim("nO")) == (4, 12)


def test_untrained_custom_widths_raise_before_and_after_saving(factory, tmp_path):
    nlp = make_pipeline((factory, {"model": NARROW_MODELS[factory]}))
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        with pytest.raises(SummarizerError, match=f"{factory} (has no weights|is not trained)"):
            pipeline(HARBOUR)


def test_weights_of_other_widths_raise_on_load(factory):
    nlp, _ = initialize_from_scratch(factory, model=NARROW_MODELS[factory])
    with pytest.raises(SummarizerError, match="do not fit the `model` setting"):
        make_pipeline(factory).get_pipe(factory).from_bytes(nlp.get_pipe(factory).to_bytes())


def test_dropout_affects_update_but_not_prediction(factory):
    nlp, _ = initialize_from_scratch(factory)
    expected = compute_scores(nlp)

    def compute_loss(dropout):
        fix_random_seed(0)
        return nlp.update(make_examples(nlp, 1), drop=dropout, sgd=False)[factory]

    assert compute_loss(0.0) == compute_loss(0.0) != compute_loss(0.5)
    assert compute_scores(nlp) == expected


def test_backprop_matches_finite_differences(factory):
    nlp, _ = initialize_from_scratch(factory)
    component, rng = nlp.get_pipe(factory), np.random.default_rng(0)
    model, is_summarizer = component.model, factory == "learned_summarizer"
    docs = [component.get_training_data(eg, augment=False)[0] for eg in make_examples(nlp, 2)]
    parameters = [(node, name) for node in model.walk() for name in node.param_names]
    for node, name in parameters:
        node.get_param(name)[...] = rng.normal(scale=0.3, size=node.get_param(name).shape)
    if is_summarizer:
        # By design, no gradient passes through the sentence scores that the n-gram layers take.
        model.layers[2].layers[0].get_param("W")[:, -3:] = 0

    def compute_objective():
        """Return half the sum of the squared logits, whose gradient is the logits themselves."""
        fix_random_seed(0)
        outputs, backprop = model.begin_update(docs)
        logits = [array for output in outputs for array in output[:2]] if is_summarizer else outputs
        return sum(array @ array for array in logits) / 2, lambda: backprop(outputs)

    compute_objective()[1]()
    step = 1e-3
    for node, name in parameters:
        value, gradient = node.get_param(name), node.get_grad(name)
        direction = gradient / np.linalg.norm(gradient) + rng.normal(size=value.shape) / value.size
        objectives = []
        for sign in (1, -1):
            node.set_param(name, (value + sign * step * direction).astype("f"))
            objectives.append(compute_objective()[0])
        node.set_param(name, value)
        numeric = (objectives[0] - objectives[1]) / (2 * step)
        assert numeric == pytest.approx((gradient * direction).sum(), rel=0.02), (node.name, name)
