"""A Hugging Face encoder with random weights, small enough to build in a test."""

from string import ascii_letters

import toy

LAYERS, WIDTH, POSITIONS = 3, 32, 40


def build_encoder(folder):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = sorted({word.split("/")[0] for row in toy.ROWS for word in row.split()})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *ascii_letters]
    pieces += [f"##{letter}" for letter in ascii_letters]
    vocab = {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}
    BertTokenizer(vocab, do_lower_case=False, model_max_length=POSITIONS).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocab),
        hidden_size=WIDTH,
        num_hidden_layers=LAYERS,
        num_attention_heads=2,
        intermediate_size=WIDTH,
        max_position_embeddings=POSITIONS,
        initializer_range=0.2,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)
