"""Hugging Face encoders with random weights, small enough to build in a test."""

from string import ascii_letters

import toy

LAYERS, WIDTH, POSITIONS = 3, 32, 40
WORDS = sorted({word.split("/")[0] for row in toy.ROWS for word in row.split()})


def build_encoder(folder, architecture="bert", dtype="float32", slow_tokenizer=False, **settings):
    import torch
    from transformers import AutoConfig, AutoModel

    tokenizer = _slow_tokenizer(folder) if slow_tokenizer else _fast_tokenizer()
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = AutoConfig.for_model(
        architecture,
        vocab_size=len(tokenizer),
        pad_token_id=tokenizer.pad_token_id,
        hidden_size=WIDTH,
        num_hidden_layers=LAYERS,
        num_attention_heads=2,
        intermediate_size=WIDTH,
        max_position_embeddings=POSITIONS,
        initializer_range=0.2,
        **settings,
    )
    AutoModel.from_config(config).to(getattr(torch, dtype)).save_pretrained(folder)
    return str(folder)


def _fast_tokenizer():
    from transformers import BertTokenizer

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *ascii_letters]
    pieces += [f"##{letter}" for letter in ascii_letters]
    vocab = {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}
    return BertTokenizer(vocab, do_lower_case=False, model_max_length=POSITIONS)


def _slow_tokenizer(folder):
    """PhoBERT's is written in Python, and saves itself by copying the files that it read."""
    from transformers import PhobertTokenizer

    folder.mkdir()
    pieces = [*ascii_letters, *(f"{letter}@@" for letter in ascii_letters), "."]
    (folder / "vocab.txt").write_text("".join(f"{piece} 1\n" for piece in pieces))
    (folder / "bpe.codes").write_text("")
    files = str(folder / "vocab.txt"), str(folder / "bpe.codes")
    return PhobertTokenizer(*files, model_max_length=POSITIONS)
