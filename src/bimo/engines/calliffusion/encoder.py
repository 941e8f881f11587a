"""Prompts as Chinese BERT reads them."""

from collections.abc import Iterable, Sequence
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import BertModel, BertTokenizerFast
from transformers.utils import logging

from bimo.errors import BimoError, name_chars
from bimo.progress import track
from bimo.text.prompts import Prompt
from bimo.training.compute import autocast, best_device

BERT = "google-bert/bert-base-chinese"
WIDTH = 768
_LOCK = Lock()  # neither loading a model nor a tokenizer can be shared between threads


class Words(NamedTuple):
    """Each token's last hidden state (batch, tokens, 768), and a `mask` of those not padding."""

    states: Tensor
    mask: Tensor

    def pick(self, index: Tensor) -> Words:
        return Words(self.states[index].float(), self.mask[index])


@torch.no_grad()
def encode(prompts: Sequence[Prompt]) -> Words:
    """In half precision, since a corpus has many thousands of prompts."""
    with _LOCK:
        bert, tokens = (
            _bert(),
            _tokenizer()([*map(str, prompts)], padding=True, return_tensors="pt").to(best_device()),
        )
    batches, states = torch.arange(len(prompts)).split(64), []
    for batch in track(batches, "reading prompts", len(batches)) if len(batches) > 1 else batches:
        ids, mask = tokens["input_ids"][batch], tokens["attention_mask"][batch]
        with autocast(ids):
            states.append(bert(ids, mask).last_hidden_state.half())
    return Words(torch.cat(states), tokens["attention_mask"].bool())


def in_vocabulary(char: str) -> bool:
    """BERT reads every character that is not as one and the same token."""
    with _LOCK:
        return _tokenizer().unk_token not in _tokenizer().tokenize(char)


def unreadable(chars: Iterable[str]) -> BimoError:
    """The error for characters outside the vocabulary."""
    return BimoError(
        f"BERT's vocabulary lacks {name_chars(chars)}, which Calliffusion can therefore neither "
        "draw nor learn. Use the default engine."
    )


@cache
def _tokenizer() -> Any:
    return _fetch(BertTokenizerFast)


@cache
def _bert() -> Any:
    return _fetch(BertModel, add_pooling_layer=False).to(best_device())


def _fetch(kind: Any, **options: Any) -> Any:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return kind.from_pretrained(BERT, **options)
    except OSError as error:
        raise BimoError(
            f"Calliffusion reads prompts with {BERT} (410 MB), which could not be downloaded. "
            "Go online once, or set HF_ENDPOINT to a mirror."
        ) from error
