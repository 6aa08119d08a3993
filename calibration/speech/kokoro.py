"""Kokoro, at several times its usual speed: the silences are cut first, and the vocoder runs in bfloat16."""

import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor
from torch.nn import functional

RATE = 24_000
_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
_VOCODER = "/decoder/decoder/generator/"
_FEATURES, _HARMONICS = "/decoder/decoder/decode.3/Div_4_output_0", _VOCODER + "Concat_3_output_0"
_PITCH, _ENERGY = "/encoder/Reshape_output_0", "/encoder/Reshape_1_output_0"
_HARMONICS_A_FRAME = 60
# Frames whose energy is this far from the least towards the most are speech. A few more are kept on each side.
_SPEECH, _MARGIN = 0.35, 12

Floats = NDArray[np.float32]


class Kokoro:
    def __init__(self, work: Path) -> None:
        tokenizer = json.loads(Path(hf_hub_download(_REPOSITORY, "tokenizer.json")).read_text())
        self._tokens: dict[str, int] = tokenizer["model"]["vocab"]
        model = onnx.load(hf_hub_download(_REPOSITORY, "onnx/model.onnx"))
        stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in model.graph.initializer}
        self._weights = {name.partition("generator.")[2]: weights for name, weights in stored.items()}
        self._convolutions = {
            node.name.split("/", 4)[4].rpartition("/")[0]: (
                stored[node.input[1]][:, :, None].bfloat16().contiguous(memory_format=torch.channels_last),
                stored[node.input[2]].bfloat16(),
                {each.name: each.ints[0] for each in node.attribute if each.ints},
            )
            for node in model.graph.node
            if node.name.startswith(_VOCODER) and node.op_type.startswith("Conv") and "istft" not in node.name
        }
        if not (front := work / "kokoro-front.onnx").exists():
            quantize_dynamic(_front(model), front, op_types_to_quantize=["MatMul"], per_channel=True)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._front = onnxruntime.InferenceSession(front, options)

    def say(self, phonemes: str, styles: Floats, speed: float, pitch: float, rng: np.random.Generator) -> Floats:
        """A voice has a style for each length of text. Each phoneme gets a speed of its own, around `speed`."""
        tokens = [0, *(self._tokens[each] for each in phonemes if each in self._tokens), 0]
        style = styles[len(tokens) - 2][None]
        speeds = np.float32(speed * rng.lognormal(0, 0.12, len(tokens)))
        inputs = {"input_ids": [tokens], "style": style, "speed": speeds, "pitch": np.array([pitch], np.float32)}
        features, harmonics, energy = map(torch.tensor, self._front.run(None, inputs))
        loud = (energy[0] > energy.min().lerp(energy.max(), _SPEECH)).nonzero()
        start, end = max(int(loud[0]) - _MARGIN, 0), min(int(loud[-1]) + _MARGIN, features.shape[2])
        harmonics = harmonics[..., start * _HARMONICS_A_FRAME : end * _HARMONICS_A_FRAME + 1]
        sound: Floats = self._vocoded(features[..., start:end], harmonics, torch.tensor(style[0, :128])).numpy()
        return sound

    def _vocoded(self, x: Tensor, harmonics: Tensor, style: Tensor) -> Tensor:
        x, harmonics = (each[:, :, None].bfloat16().to(memory_format=torch.channels_last) for each in (x, harmonics))
        for stage in range(2):
            x = self._convolved(f"ups.{stage}", functional.leaky_relu(x, 0.1))
            x = functional.pad(x, (stage, 0))
            x = self._block(f"noise_res.{stage}", self._convolved(f"noise_convs.{stage}", harmonics), style) + x
            first, second, third = (self._block(f"resblocks.{3 * stage + n}", x, style) for n in range(3))
            x = (first + second + third) / 3
        size, phase = self._convolved("conv_post", functional.leaky_relu(x))[0, :, 0].float().chunk(2)
        return torch.istft(torch.polar(size.exp(), phase.sin()), 20, 5, window=torch.hann_window(20))

    def _block(self, name: str, x: Tensor, style: Tensor) -> Tensor:
        for layer in range(3):
            y = x
            for half in (1, 2):
                norm = f"{name}.adain{half}.{layer}.fc"
                gain, shift = (self._weights[f"{norm}.weight"] @ style + self._weights[f"{norm}.bias"]).chunk(2)
                y = functional.batch_norm(y, None, None, 1 + gain, shift, training=True)
                alpha = self._weights[f"{name}.alpha{half}.{layer}"][..., None].bfloat16()
                wave = (alpha * y).sin_()
                y = self._convolved(f"{name}/convs{half}.{layer}", y.addcmul_(wave.mul_(wave), 1 / alpha))
            x = y.add_(x)
        return x

    def _convolved(self, name: str, x: Tensor) -> Tensor:
        weights, bias, shape = self._convolutions[name]
        stride, padding = (1, shape["strides"]), (0, shape["pads"])
        if name.startswith("ups"):
            return functional.conv_transpose2d(x, weights, bias, stride, padding)
        return functional.conv2d(x, weights, bias, stride, padding, (1, shape["dilations"]))


def _front(model: onnx.ModelProto) -> onnx.ModelProto:
    """All that comes before the vocoder, with a speed for each phoneme and a factor on the pitch."""
    graph = model.graph
    place, node = next((place, node) for place, node in enumerate(graph.node) if _PITCH in node.output)
    node.output[0] = "natural pitch"
    graph.node.insert(place + 1, helper.make_node("Mul", ["natural pitch", "pitch"], [_PITCH]))
    graph.input.append(helper.make_tensor_value_info("pitch", onnx.TensorProto.FLOAT, [1]))
    graph.input[2].type.tensor_type.shape.dim[0].dim_param = "speeds"
    del graph.value_info[:]
    outputs = {_FEATURES: 3, _HARMONICS: 3, _ENERGY: 2}
    graph.output.extend(
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * rank) for name, rank in outputs.items()
    )
    return onnx.utils.Extractor(model).extract_model([each.name for each in graph.input], list(outputs))
