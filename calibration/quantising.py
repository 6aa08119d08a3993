"""Turns the trained networks into the 8-bit ones that are shipped, which are quicker and a quarter of the size."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import onnx
from onnxruntime import quantization

from calibration.drawing import Picture
from calibration.mining import mine
from calibration.scenes import Scene
from dealerassist.camera.frames import Pyramid
from dealerassist.camera.recogniser.networks import (
    LOCATOR_GREY,
    READER_GREY,
    READER_STEPS,
    checker_input,
    cut,
    cut_faces,
    locator_input,
    reader_input,
)

_SIDE = 128
_BATCH = 64
_READER_CODING = 1 / READER_STEPS, READER_GREY


class _Examples(quantization.CalibrationDataReader):
    def __init__(self, batches: Iterable[Picture]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, Picture] | None:
        return next(({"picture": batch} for batch in self._batches), None)


def locator_view(picture: Picture) -> Picture:
    """The locator's input as it sees it, and as it is trained on it: channels first, and from -1 for black."""
    return np.asarray(locator_input(picture)[..., :3].transpose(2, 0, 1) / np.float32(LOCATOR_GREY) - 1)


def reader_view(crops: list[Picture]) -> Picture:
    """The reader's input as it sees it, and as it is trained on it: channels first, from -4 to 4."""
    return _decoded(reader_input(crops))


def checker_view(faces: list[Picture]) -> Picture:
    """The checker's input, coded as the reader's is."""
    return _decoded(checker_input(faces))


def _decoded(batch: Picture) -> Picture:
    return np.ascontiguousarray((batch[..., :3].transpose(0, 3, 1, 2) - np.float32(READER_GREY)) / READER_STEPS)


def quantise_locator(trained: Path, scenes: list[Scene], into: Path) -> None:
    _quantise(trained / "locator.onnx", _views(scenes), (1 / LOCATOR_GREY, LOCATOR_GREY), into)


def quantise_reader(trained: Path, scenes: list[Scene], into: Path) -> None:
    """Its ranges are measured on real indices and on the false finds of the locator that is already in `into`."""
    pyramids = (Pyramid(scene.picture()) for scene in scenes)
    lessons = zip(pyramids, mine(scenes, into), strict=True)
    crops = [cut(pyramid, lesson.pose[None])[0] for pyramid, found in lessons for lesson in found]
    _quantise(trained / "reader.onnx", map(reader_view, _batches(crops)), _READER_CODING, into)


def quantise_checker(trained: Path, scenes: list[Scene], into: Path) -> None:
    marked = ((Pyramid(scene.picture()), mark) for scene in scenes for mark in scene.marks)
    faces = [cut_faces(pyramid, mark.pose[None], mark.centre[None])[0] for pyramid, mark in marked]
    _quantise(trained / "checker.onnx", map(checker_view, _batches(faces)), _READER_CODING, into)


def _batches(crops: list[Picture]) -> Iterator[list[Picture]]:
    return (crops[start : start + _BATCH] for start in range(0, len(crops) - _BATCH, _BATCH))


def _views(scenes: list[Scene]) -> Iterator[Picture]:
    for number, scene in enumerate(scenes):
        view = Pyramid(scene.picture()).scaled(min((6, 9, 12, 24)[number % 4] / scene.index_size, 1.3))
        square = cv2.copyMakeBorder(view, 0, _SIDE, 0, _SIDE, cv2.BORDER_WRAP)[:_SIDE, :_SIDE]
        yield locator_view(square)[None]


def _with_fourth_channel(model: onnx.ModelProto) -> onnx.ModelProto:
    """It counts for nothing, but onnxruntime's quick convolution takes channels in fours."""
    weights = next(each for each in model.graph.initializer if each.name == model.graph.node[0].input[1])
    weights.CopyFrom(onnx.numpy_helper.from_array(_padded(onnx.numpy_helper.to_array(weights)), weights.name))
    model.graph.input[0].type.tensor_type.shape.dim[1].dim_value = 4
    return model


def _padded(channels_first: Picture) -> Picture:
    return np.pad(channels_first, ((0, 0), (0, 1), (0, 0), (0, 0)))


def _quantise(file: Path, batches: Iterable[Picture], coding: tuple[float, int], into: Path) -> None:
    """`coding` is what one step of an input byte is worth, and the byte that stands for zero."""
    picture = {"scale": np.array(coding[0], np.float32), "zero_point": np.array(coding[1], np.uint8)}
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, file.name)
        quantization.quant_pre_process(_with_fourth_channel(onnx.load(file)), draft, skip_symbolic_shape=True)
        quantization.quantize_static(
            draft,
            draft,
            _Examples(map(_padded, batches)),
            per_channel=True,
            # Without VNNI, x86 adds pairs of products in 16 bits, which weights of a full 8 bits would overflow.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            # The last layer gives scores and poses, which need finer steps than its inputs do.
            nodes_to_exclude=[onnx.load(draft).graph.node[-1].name],
            extra_options={"TensorQuantOverrides": {"picture": [picture]}},
        )
        into.mkdir(parents=True, exist_ok=True)
        onnx.save(_taking_bytes(onnx.load(draft)), into / file.name)


def _taking_bytes(model: onnx.ModelProto) -> onnx.ModelProto:
    """As OpenCV holds them, which saves turning every pixel into a float and back."""
    first = next(node for node in model.graph.node if "picture" in node.input)
    first.CopyFrom(onnx.helper.make_node("Transpose", ["picture"], first.output, perm=[0, 3, 1, 2]))
    tensor = model.graph.input[0].type.tensor_type
    count, channels, height, width = (side.dim_param or side.dim_value for side in tensor.shape.dim)
    shape = count, height, width, channels
    model.graph.input[0].CopyFrom(onnx.helper.make_tensor_value_info("picture", onnx.TensorProto.UINT8, shape))
    return model
