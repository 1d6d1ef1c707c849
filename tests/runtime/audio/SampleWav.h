#pragma once

#include <QDataStream>
#include <QIODevice>

#include <cmath>
#include <numbers>

namespace brushwalk::test {

/// A tone of 500 Hz at half of full scale, in 16 bits at 8 kHz.
inline QByteArray sampleWav(int frames, int channels = 1)
{
    const auto dataBytes = static_cast<quint32>(2 * frames * channels);
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << 36 + dataBytes;
    out.writeRawData("WAVEfmt ", 8);
    out << quint32{16} << quint16{1} << static_cast<quint16>(channels) << quint32{8000}
        << static_cast<quint32>(16000 * channels) << static_cast<quint16>(2 * channels) << quint16{16};
    out.writeRawData("data", 4);
    out << dataBytes;
    for (int frame = 0; frame < frames; ++frame) {
        for (int channel = 0; channel < channels; ++channel) {
            out << static_cast<qint16>(16384 * std::sin(frame * std::numbers::pi / 8));
        }
    }
    return bytes;
}

} // namespace brushwalk::test
