"""The teacher: an encoder, fine-tuned to judge dictionary matches and to tag other expressions.

`python teacher.py FOLDER` reads `lessons.npz` there and writes `answers.npz`. It needs nothing but
torch, transformers and numpy. The defaults take under an hour on a CPU. With a GPU, try
`--encoder FacebookAI/roberta-large --learn-rate 2e-5 --epochs 3`.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

PIECES_A_BATCH, MOST_PIECES = 1200, 500
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
N_VERDICTS, N_TAGS, N_KINDS, N_DEPARTURES = 4, 32, 16, 128


class Lessons:
    """Sentences as word pieces. See `lessons.py` for the arrays."""

    def __init__(self, path: Path, encoder: str) -> None:
        vars(self).update(np.load(path))
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        spellings = self.spellings.tobytes().decode().split("\n")
        self.pieces = [p[:8] for p in self.tokenizer(spellings, add_special_tokens=False).input_ids]
        sizes = np.array([len(pieces) for pieces in self.pieces])[self.words]
        self.sizes = np.add.reduceat(sizes, self.bounds[:-1]) + 2
        self.match_bounds = self.members[:, 0].searchsorted(self.bounds)
        is_taught = np.append(0, ((self.verdicts > 0) | (self.marks >= 0)).cumsum())
        has_verdict = np.diff(is_taught[self.match_bounds]) > 0
        is_taught = (has_verdict | (self.tags[self.bounds[:-1]] >= 0)) & self.is_training
        self.taught = (is_taught & (self.sizes <= MOST_PIECES)).nonzero()[0]

    def batches(self, sentences: np.ndarray, size: int) -> list[list[int]]:
        noise = np.random.uniform(0, 6, len(sentences))
        batches: list[list[int]] = [[]]
        for sentence in sentences[np.argsort(self.sizes[sentences] + noise)].tolist():
            if (len(batches[-1]) + 1) * self.sizes[sentence] > size:
                batches.append([])
            batches[-1].append(sentence)
        random.shuffle(batches)
        return batches

    def encode(self, batch: list[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The padded pieces; the words' numbers and first pieces; and the matches' numbers."""
        batch, tokenizer = sorted(batch), self.tokenizer
        ids = np.full((len(batch), self.sizes[batch].max()), tokenizer.pad_token_id)
        firsts = []
        for row, sentence in enumerate(batch):
            pieces = [tokenizer.cls_token_id]
            for word in self.words[self.bounds[sentence] : self.bounds[sentence + 1]].tolist():
                firsts.append(row * ids.shape[1] + len(pieces))
                pieces += self.pieces[word]
            ids[row, : len(pieces) + 1] = [*pieces, tokenizer.sep_token_id]
        words, matches = (
            np.concatenate([np.arange(edges[at], edges[at + 1]) for at in batch])
            for edges in (self.bounds, self.match_bounds)
        )
        return ids, words, np.array(firsts), matches


class Teacher(torch.nn.Module):
    def __init__(self, encoder: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(encoder, add_pooling_layer=False).float()
        self.encoder.embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.shapes = torch.nn.Embedding(N_KINDS + N_DEPARTURES, 256)
        self.hidden = torch.nn.Linear(3 * width, 256)
        # A logit for each verdict, and one for whether a corpus's annotators would mark it.
        self.judge = torch.nn.Linear(256, N_VERDICTS + 1)
        self.tagger = torch.nn.Linear(width, N_TAGS)
        torch.nn.init.normal_(self.shapes.weight, std=0.1)

    def forward(self, lessons: Lessons, batch: list[int]) -> tuple:
        ids, words, firsts, matches = lessons.encode(batch)
        mask = on_device(ids != lessons.tokenizer.pad_token_id)
        with torch.autocast(DEVICE, torch.bfloat16):
            states = self.encoder(input_ids=on_device(ids), attention_mask=mask).last_hidden_state
        states = states.flatten(0, 1)[on_device(firsts)].float()
        members, ends = lessons.members[matches], lessons.ends[matches]
        present = on_device(members >= 0)[..., None]
        mean = (states[on_device(words.searchsorted(members))] * present).sum(1) / present.sum(1)
        pooled = torch.cat([mean, states[on_device(words.searchsorted(ends))].flatten(1)], dim=1)
        shapes = self.shapes(on_device(lessons.shapes[matches] + [0, N_KINDS])).sum(1)
        hidden = torch.nn.functional.gelu(self.hidden(pooled) + shapes)
        return words, self.tagger(states), matches, self.judge(hidden)


def on_device(array: np.ndarray) -> torch.Tensor:
    return torch.as_tensor(array, device=DEVICE).long()


def loss(teacher: Teacher, lessons: Lessons, batch: list[int]) -> torch.Tensor:
    words, tag_logits, matches, logits = teacher(lessons, batch)
    total = cross_entropy(
        tag_logits, on_device(lessons.tags[words]), ignore_index=-1, reduction="sum"
    )
    allowed = on_device(lessons.verdicts[matches, None] >> np.arange(N_VERDICTS) & 1).bool()
    known = allowed.any(1)
    likelihoods = logits[known, :N_VERDICTS].log_softmax(1).masked_fill(~allowed[known], -1e4)
    marks = on_device(lessons.marks[matches])
    marked = binary_cross_entropy_with_logits(
        logits[marks >= 0, -1], marks[marks >= 0].float(), reduction="sum"
    )
    return (0.3 * total + marked - likelihoods.logsumexp(1).sum()) / 100


def train(lessons: Lessons, encoder: str, epochs: int, learn_rate: float) -> Teacher:
    teacher = Teacher(encoder).to(DEVICE).train()
    heads = [p for name, p in teacher.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": teacher.encoder.parameters()}, {"params": heads, "lr": 5e-4}]
    optimizer = torch.optim.AdamW(groups, learn_rate, fused=True)
    batches = [b for _ in range(epochs) for b in lessons.batches(lessons.taught, PIECES_A_BATCH)]
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 15, len(batches))
    running = torch.zeros((), device=DEVICE)
    for step, batch in enumerate(batches, 1):
        (value := loss(teacher, lessons, batch)).backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        for each in optimizer.step, schedule.step, optimizer.zero_grad:
            each()
        running += value.detach()
        if not step % 200:
            print(f"Step {step} of {len(batches)}: loss {running.item() / 200:.3f}", flush=True)
            running.zero_()
    return teacher.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--learn-rate", type=float, default=1.5e-4)
    parser.add_argument("--seeds", type=int, default=1, help="how many teachers to average")
    args = parser.parse_args()
    lessons = Lessons(args.folder / "lessons.npz", args.encoder)
    tags = torch.zeros(len(lessons.words), N_TAGS, device=DEVICE)
    verdicts = torch.zeros(len(lessons.members), N_VERDICTS + 1, device=DEVICE)
    for seed in range(args.seeds):
        for set_seed in random.seed, np.random.seed, torch.manual_seed:
            set_seed(seed)
        teacher = train(lessons, args.encoder, args.epochs, args.learn_rate)
        with torch.no_grad():
            for batch in lessons.batches(
                (lessons.sizes <= MOST_PIECES).nonzero()[0], 3000 if DEVICE == "cpu" else 60_000
            ):
                words, tag_logits, matches, logits = teacher(lessons, batch)
                tags[on_device(words)] += tag_logits.softmax(1)
                both = [logits[:, :N_VERDICTS].softmax(1), logits[:, -1:].sigmoid()]
                verdicts[on_device(matches)] += torch.cat(both, dim=1)
        sureness, best = tags.max(1)
        percents = {"sureness": sureness * (best > 0), "verdicts": verdicts}
        answers = {name: (100 * sums / (seed + 1)).round() for name, sums in percents.items()}
        arrays = {name: x.byte().cpu().numpy() for name, x in (answers | {"tags": best}).items()}
        np.savez_compressed(args.folder / "answers.npz", **arrays)


if __name__ == "__main__":
    main()
