import json
import os
import socket
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file

import bimo
from bimo.engines.brush.weights import load_base
from bimo.progress import listening

CHARS = "永和春風國人書道天地山水日月花草"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, write_hand):
    root = tmp_path_factory.mktemp("corpus")
    write_hand(root / "regular/leaning", CHARS)
    write_hand(root / "regular/backward", CHARS, slant=-0.2, bolder=3)
    return root


@pytest.fixture(scope="module")
def finished(corpus, tmp_path_factory):
    return bimo.train("brush", corpus, tmp_path_factory.mktemp("run"), preset="tiny")


def losses(folder, stage):
    lines = map(json.loads, (folder / "log.jsonl").read_text().splitlines())
    return [next(iter(line["losses"].values())) for line in lines if line["stage"] == stage]


@pytest.mark.parametrize("stage", ["aligning", "planning", "sketching", "inking"])
def test_training_lowers_the_loss_and_draws_sheets(finished, stage):
    first, *_, last = losses(finished.parent, stage)
    assert last < 0.85 * first
    assert list(finished.parent.glob(f"sheets/{stage}-*.png"))
    assert load_base(finished).hands == ["backward", "leaning"]


def test_an_interrupted_run_resumes_to_the_same_result(corpus, finished, tmp_path, monkeypatch):
    monkeypatch.setattr("bimo.training.loop.SAVE_EVERY", 0)
    for stop in (("planning", 7), ("sharpening", 3)):

        def interrupt(label, done, total, stop=stop):
            if (label, done) == stop:
                raise KeyboardInterrupt

        with listening(interrupt), pytest.raises(KeyboardInterrupt):
            bimo.train("brush", corpus, tmp_path, preset="tiny")
    resumed = bimo.train("brush", corpus, tmp_path, preset="tiny")
    assert resumed.read_bytes() == finished.read_bytes()
    assert len(losses(tmp_path, "planning")) == 60  # no step was taken twice


def test_a_run_is_not_resumed_with_other_settings(corpus, finished):
    with pytest.raises(bimo.BimoError, match="another seed"):
        bimo.train("brush", corpus, finished.parent, preset="tiny", seed=1)


def test_a_folder_that_is_no_corpus_is_refused(tmp_path):
    with pytest.raises(bimo.BimoError, match="<script>/<hand>"):
        bimo.train("brush", tmp_path, tmp_path / "run")


WORKER = """
import sys
from safetensors.torch import save_file
from bimo.cli import main
from bimo.engines.brush import pretraining
from bimo.training.loop import accelerator, fit

def fit_and_keep(stage, run, seed):
    fit(stage, run, seed)
    weights = {k: v.contiguous() for k, v in stage.model.named_parameters()}
    save_file(weights, run.folder / f"{stage.name}-{accelerator().process_index}")

pretraining.fit = fit_and_keep
main()
"""


def test_two_processes_share_their_gradients(corpus, finished, tmp_path):
    (tmp_path / "worker.py").write_text(WORKER)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu"]
    launch += ["--num_processes=2", "--main_process_ip=127.0.0.1", f"--main_process_port={port}"]
    job = [tmp_path / "worker.py", "train", "brush", corpus, "-o", tmp_path, "--preset", "tiny"]
    environment = os.environ | {"BIMO_DEVICE": "cpu", "OMP_NUM_THREADS": "1"}
    subprocess.run([*launch, *job], check=True, env=environment, timeout=600)
    for stage in ("aligning", "planning", "sharpening"):
        first, second = (load_file(tmp_path / f"{stage}-{rank}") for rank in (0, 1))
        assert all(torch.equal(first[key], second[key]) for key in first)
    assert (tmp_path / "base.safetensors").read_bytes() != finished.read_bytes()
