"""The encoder's loss, the loop that lowers it, and a quick measure of the result."""

import random
from dataclasses import dataclass
from itertools import batched

import torch
from torch import Tensor
from torch.nn import functional

import written
from noise import garble
from student import Student
from tasks import ASIDE, Step, Task

BATCH_TOKENS = 900


@dataclass(frozen=True)
class Settings:
    batches: int
    rate: float
    imitation: float
    """The weight of guessing the teacher's vectors."""
    general: float
    """The share of batches that are of unlabelled text."""
    temperature: float = 0.2
    neighbours: float = 0.15
    """The weight of having the teacher's nearest neighbours."""
    asides: float = 0.3
    """The weight of telling asides from events."""
    garbled: float = 0.25
    """The share of batches in which texts are garbled."""


def learn(
    student: Student,
    tasks: list[Task],
    general: Task,
    taught: dict[str, Tensor],
    settings: Settings,
) -> None:
    """Train on batches of one task each. `taught` has the teacher's vectors."""
    batches = settings.batches
    rng = random.Random(batches)
    trained = [p for p in student.parameters() if p.requires_grad]
    optimizer = torch.optim.AdamW(trained, settings.rate, (0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda done: min((done + 1) / 40, 1 - done / batches)
    )
    # A large task has more to teach than a small one, but not in proportion.
    sizes = [sum(len(step.text) for step in task.steps()) ** 0.5 for task in tasks]
    for task in rng.choices(tasks, sizes, k=batches):
        if rng.random() < settings.general:
            steps, texts = draw(student, general, rng, garbled=False)
        else:
            steps, texts = draw(student, task, rng, rng.random() < settings.garbled)
        with torch.autocast("cpu"):
            vectors, guesses = student(texts)
        targets = torch.stack([taught[step.text] for step in steps])
        labels = [step.label for step in steps]
        loss = event_loss(similarities(vectors) / settings.temperature, labels)
        loss += settings.imitation * (1 - (guesses * targets).sum(dim=1)).mean()
        # The teacher takes opposites for neighbours, and written tasks are full of them.
        if task.suite not in (written.SUITE, written.DRILLS) or not any(labels):
            loss += settings.neighbours * functional.cross_entropy(
                similarities(vectors) / settings.temperature,
                (similarities(targets) / settings.temperature).softmax(dim=1),
            )
        if ASIDE in labels:
            loss += settings.asides * aside_loss(vectors, labels)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(trained, 1, foreach=True)
        optimizer.step()
        schedule.step()


def draw(
    student: Student, task: Task, rng: random.Random, garbled: bool
) -> tuple[list[Step], list[list[int]]]:
    """Take the distinct steps of some write-ups, with their tokens."""
    batch: dict[Step, list[int]] = {}
    tokens = 0
    for write_up in rng.sample(task.write_ups, min(len(task.write_ups), 200)):
        for step in write_up:
            if step not in batch and tokens < BATCH_TOKENS:
                text = garble(step.text, rng) if garbled else step.text
                batch[step] = student.tokens(text)
                tokens += len(batch[step])
        if tokens >= BATCH_TOKENS:
            break
    return list(batch), list(batch.values())


def similarities(vectors: Tensor) -> Tensor:
    """Return cosines about the mean, as a fit takes them. None is its own neighbour."""
    centred = functional.normalize(vectors - vectors.mean(dim=0))
    return centred @ centred.T - 100 * torch.eye(len(vectors))


def same_event(labels: list[str]) -> Tensor:
    """Return which pairs of different steps are of one event."""
    numbers = torch.tensor([labels.index(label) for label in labels])
    is_event = torch.tensor([label not in ("", ASIDE) for label in labels])
    return ((numbers[:, None] == numbers) & is_event).fill_diagonal_(False)


def event_loss(scores: Tensor, labels: list[str]) -> Tensor:
    """Return the supervised contrastive loss (Khosla et al. 2020)."""
    same = same_event(labels)
    partners = same.sum(dim=1)
    losses = -(scores.log_softmax(dim=1) * same).sum(dim=1) / partners.clamp(min=1)
    return losses.sum() / partners.count_nonzero().clamp(min=1)


def aside_loss(vectors: Tensor, labels: list[str]) -> Tensor:
    """Move asides away from events, along the vectors' first axis."""
    known = torch.tensor([bool(label) for label in labels])
    is_aside = torch.tensor([float(label == ASIDE) for label in labels])
    odds = 10 * vectors[known, 0]
    return functional.binary_cross_entropy_with_logits(odds, is_aside[known])


@torch.no_grad()
def encode(student: Student, texts: list[str]) -> Tensor:
    tokens = [student.tokens(text) for text in texts]
    return torch.cat([student(list(batch))[0] for batch in batched(tokens, 64)])


def mean_average_precision(vectors: Tensor, labels: list[str]) -> float:
    """Measure how far the other steps of a step's event are its nearest neighbours."""
    order = similarities(vectors).argsort(dim=1, descending=True)
    hits = same_event(labels).gather(1, order)
    hits = hits[hits.any(dim=1)]
    precision = hits.cumsum(dim=1) / torch.arange(1, len(labels) + 1)
    return float(((precision * hits).sum(dim=1) / hits.sum(dim=1)).mean())
