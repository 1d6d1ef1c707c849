#pragma once

#include <QStringDecoder>
#include <QStringList>

namespace brushwalk {

/// Turns what a program prints into plain lines, as a terminal would show them: without colour codes, and with only
/// the last state of a line that is written over. The bytes may come in any pieces.
class ConsoleText {
public:
    /// A longer line is broken.
    static constexpr qsizetype longestLine = 2000;

    /// Returns the lines that these bytes complete.
    QStringList feed(const QByteArray& bytes);
    const QString& unfinished() const { return m_line; }

private:
    enum class State : std::uint8_t { Text, AfterEscape, InSequence };

    QStringDecoder m_decoder{QStringDecoder::Utf8};
    State m_state = State::Text;
    bool m_overwrites = false;
    QString m_line;
};

} // namespace brushwalk
