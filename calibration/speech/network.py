"""Moonshine's tiny encoder with two new heads: one names each frame's phone, and one describes the voice."""

from pathlib import Path

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from dealerassist.listen.pronouncing import PHONES
from dealerassist.listen.sound import RATE

_ENCODER = ("onnx-community/moonshine-tiny-ONNX", "onnx/encoder_model.onnx")
_REVISION = "a6da1241cd305dcd64eab1edbd615f2bb9aabb95"
_WIDTH, _HEADS, _LAYERS, _ROTATED = 288, 8, 6, 32
_GROUP_NORM = {"/groupnorm/Mul": "groupnorm.weight", "/groupnorm/Add": "groupnorm.bias"}
_QKV = ("q_proj", "k_proj", "v_proj")
# In samples: from one frame to the next, and how much the convolutions see of each.
HOP, FRAME = 384, 895
_SPECTRUM, _BANDS = 1024, 96
VOICE_SIZE = 64


class Network(nn.Module):
    """Its names are those in Moonshine's file."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.groupnorm = nn.Conv1d(1, _WIDTH, 127, 64, bias=False), nn.GroupNorm(1, _WIDTH)
        self.conv2, self.conv3 = nn.Conv1d(_WIDTH, 2 * _WIDTH, 7, 3), nn.Conv1d(2 * _WIDTH, _WIDTH, 3, 2)
        self.requires_grad_(False)
        self.layers = nn.ModuleList(_Layer() for _ in range(_LAYERS))
        self.layer_norm = nn.LayerNorm(_WIDTH, bias=False)
        self.phones, self.voice = nn.Linear(_WIDTH, 1 + len(PHONES)), _Voice()

    def forward(self, sound: Tensor) -> tuple[Tensor, Tensor]:
        x = self.groupnorm(self.conv1(sound[:, None]).tanh())
        x = functional.gelu(self.conv3(functional.gelu(self.conv2(x)))).transpose(1, 2).float().contiguous()
        if self.training:
            # A lost frame or channel is what a clatter or another microphone does.
            x = x * (torch.rand_like(x[..., :1]) > 0.04) * (torch.rand_like(x[:, :1]) > 0.04)
        angles = torch.arange(x.shape[1])[:, None] * 10_000 ** -(torch.arange(0, _ROTATED, 2) / _ROTATED)
        angles = functional.pad(angles, (0, (_WIDTH // _HEADS - _ROTATED) // 2))
        turn = torch.stack([angles, angles], -1).flatten(1).cos(), torch.stack([-angles, angles], -1).flatten(1).sin()
        early = x = self.layers[0](x, turn)
        for layer in self.layers[1:]:
            x = layer(x, turn)
        phones = self.phones(self.layer_norm(x)).float().log_softmax(-1)
        return phones, self.voice(sound, early.detach(), phones.detach())


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.input_layernorm, self.post_attention_layernorm = (nn.LayerNorm(_WIDTH, bias=False) for _ in range(2))
        self.self_attn = nn.ModuleDict({name: nn.Linear(_WIDTH, _WIDTH, bias=False) for name in (*_QKV, "dense")})
        self.mlp = nn.ModuleDict({"fc1": nn.Linear(_WIDTH, 4 * _WIDTH), "fc2": nn.Linear(4 * _WIDTH, _WIDTH)})

    def forward(self, x: Tensor, turn: tuple[Tensor, Tensor]) -> Tensor:
        normed, size = self.input_layernorm(x), _WIDTH // _HEADS
        heads = (len(x), -1, _HEADS, size)
        q, k, v = (self.self_attn[name](normed).view(heads).transpose(1, 2) for name in _QKV)
        # Positions are rotary, on neighbouring pairs. A product swaps them more quickly than indexing does.
        swap, (cos, sin) = torch.eye(size)[torch.arange(size) ^ 1], (each.to(q.dtype) for each in turn)
        q, k = (each * cos + (each @ swap) * sin for each in (q, k))
        attended = ((q * size**-0.5) @ k.transpose(2, 3)).softmax(-1) @ v
        x = x + self.self_attn["dense"](attended.transpose(1, 2).flatten(2))
        out: Tensor = x + self.mlp["fc2"](functional.gelu(self.mlp["fc1"](self.post_attention_layernorm(x))))
        return out


class _Voice(nn.Module):
    """Pools the spectrum over a phrase, knowing which phones were said, so that the words matter little."""

    def __init__(self) -> None:
        super().__init__()
        mels = torch.log1p(torch.linspace(0, RATE / 2, _SPECTRUM // 2 + 1) / 500)
        places = mels / mels[-1] * (_BANDS + 4) - 3
        self.bands = nn.Buffer((1 - (places[:, None] - torch.arange(_BANDS)).abs()).clamp(min=0))
        self.context = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 64))
        self.first = nn.Linear(_BANDS + 64 + 1 + len(PHONES), 192)
        self.blocks = nn.ModuleList(nn.Sequential(nn.Linear(3 * 192, 192), nn.ReLU(), nn.LayerNorm(192)) for _ in "ab")
        self.attention = nn.Linear(192, 192)
        self.last = nn.Sequential(nn.BatchNorm1d(2 * 192), nn.Linear(2 * 192, VOICE_SIZE), nn.BatchNorm1d(VOICE_SIZE))

    def forward(self, sound: Tensor, early: Tensor, phones: Tensor) -> Tensor:
        padded, window = functional.pad(sound, (64, _SPECTRUM - FRAME - 64)), torch.hann_window(_SPECTRUM)
        spectra = torch.stft(padded, _SPECTRUM, HOP, window=window, center=False, return_complex=False)
        real, imaginary = spectra.transpose(1, 2).unbind(-1)
        power = real * real + imaginary * imaginary
        # A product of two tensors, and not of weights, so that it is not turned into 8 bits.
        bands = (torch.einsum("btf,fm->btm", power, self.bands).float() + 0.003).log() / 3
        x = self.first(torch.cat([bands, self.context(early), phones.exp()], -1)).relu()
        for step, block in enumerate(self.blocks, start=1):
            wide = functional.pad(x, (0, 0, step, step))
            x = x + block(torch.cat([wide[:, : -2 * step], x, wide[:, 2 * step :]], -1))
        weights, x = self.attention(x).float().softmax(1), x.float()
        mean = (weights * x).sum(1)
        spread = ((weights * (x - mean[:, None]).square()).sum(1) + 1e-4).sqrt()
        return functional.normalize(self.last(torch.cat([mean, spread], -1)).float())


def pretrained() -> Network:
    graph = onnx.load(hf_hub_download(*_ENCODER, revision=_REVISION)).graph
    weights = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    # The weights of a product are transposed, and have lost their name to their node.
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            weights[".".join([*node.name.split("/")[1:-1], "weight"])] = weights[node.input[1]].T
        elif node.name in _GROUP_NORM:
            weights[_GROUP_NORM[node.name]] = weights[node.input[1]].flatten()
    network = Network()
    new = {name: each for name, each in network.state_dict().items() if name.startswith(("phones", "voice"))}
    network.load_state_dict({name: weights[name] for name in network.state_dict() if name not in new} | new)
    return network


def export(network: Network, path: Path) -> None:
    """Products are in 8 bits. Convolutions are slow that way, so theirs are only stored in 16."""
    torch.onnx.export(
        network.eval(), (torch.zeros(1, RATE),), path, dynamo=False, opset_version=17, input_names=["sound"],
        output_names=["phones", "voice"], dynamic_axes={"sound": {1: "samples"}, "phones": {1: "frames"}},
    )  # fmt: skip
    # Seven bits of the eight, because older processors overflow when all are used.
    model = onnx.load(path)
    products = [
        node.name for node in model.graph.node if any(part in node.name for part in (*_QKV, "dense", "fc", "blocks"))
    ]
    quantize_dynamic(model, path, ["MatMul"], per_channel=True, reduce_range=True, nodes_to_quantize=products)
    model = onnx.load(path)
    for each in model.graph.initializer:
        if (name := each.name) in ("conv2.weight", "conv3.weight"):
            each.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(each).astype("float16"), f"{name}.half"))
            model.graph.node.insert(0, helper.make_node("Cast", [each.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)
