"""Small media files with known content."""

import io
import shutil
import subprocess
import wave
from fractions import Fraction

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.requirements import unavailable

RED, GREEN, BLUE = (220, 20, 20), (20, 180, 20), (20, 20, 220)
MILLISECOND = Fraction(1, 1000)


def plain(colour, width=64, height=48):
    return np.full((height, width, 3), colour, np.uint8)


def shots(*parts, rate=10):
    """(second, picture) pairs for parts of (colour or picture, seconds) or (..., frame rate)."""
    frames, start = [], 0
    for shown, seconds, *own_rate in parts:
        picture = plain(shown) if isinstance(shown, tuple) else shown
        times = np.arange(0, seconds - 1e-6, 1 / (own_rate[0] if own_rate else rate))
        frames += [(start + time, picture) for time in times]
        start += seconds
    return frames


def three_colours():
    return shots((RED, 10), (GREEN, 10), (BLUE, 10))


def titled(title, watermark=""):
    image = Image.new("RGB", (480, 270), (90, 60, 30))
    draw = ImageDraw.Draw(image)
    draw.text((240, 135), title, "white", ImageFont.load_default(36), anchor="mm")
    draw.text((12, 10), watermark, "white", ImageFont.load_default(18))
    return np.asarray(image)


def write_clip(path, frames, *, codec="libx264", rate=10, sound=None, sound_from=0, start=0, **how):
    """`sound` is mono at 16 kHz. `how` may give format, muxer options, pixels and `prepare`."""
    with av.open(str(path), "w", how.get("format"), container_options=how.get("muxer")) as output:
        if frames:
            options = {"x265-params": "log-level=none"} if codec == "libx265" else {}
            video = output.add_stream(codec, rate, options)
            video.height, video.width = frames[0][1].shape[:2]
            video.pix_fmt = how.get("pixels", "yuv420p")
            video.codec_context.gop_size = 20
            if not codec.startswith("mpeg"):
                video.codec_context.time_base = MILLISECOND
            how.get("prepare", lambda stream: None)(video)
        if sound is not None:
            audio = output.add_stream(how.get("sound_codec", "aac"), 16000, layout="mono")
        for second, picture in frames:
            frame = av.VideoFrame.from_ndarray(picture, "rgb24")
            frame.pts, frame.time_base = round((start + second) * 1000), MILLISECOND
            _mux(output, video.encode(frame), rate)
        if frames:
            _mux(output, video.encode(None), rate)
        if sound is not None:
            frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "fltp", "mono")
            frame.sample_rate, frame.time_base = 16000, Fraction(1, 16000)
            frame.pts = round((start + sound_from) * 16000)
            output.mux(audio.encode(frame) + audio.encode(None))
    return path


def _mux(output, packets, rate):
    for packet in packets:
        packet.duration = round(1 / (rate * packet.time_base))
        output.mux(packet)


def tone(seconds, hertz=440):
    return 0.3 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * 16000)) / 16000)


def spoken(text, voice="en-us"):
    wav = run("espeak-ng", "-v", voice, "-s", "150", "--stdout", text)
    with wave.open(io.BytesIO(wav)) as sound:
        rate = sound.getframerate()
    samples = np.frombuffer(wav[44:], np.int16) / 2**15
    return np.interp(np.arange(0, len(samples), rate / 16000), np.arange(len(samples)), samples)


def ffmpeg(*arguments):
    return run("ffmpeg", "-nostdin", "-v", "error", "-y", *arguments)


def run(program, *arguments):
    if not shutil.which(program):
        unavailable(f"{program} is not installed")
    return subprocess.run([program, *map(str, arguments)], capture_output=True, check=True).stdout


def pixels_of(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)))


def colour_of(jpeg):
    mean = pixels_of(jpeg).mean(axis=(0, 1))
    return min((RED, GREEN, BLUE), key=lambda colour: np.abs(mean - colour).sum())
