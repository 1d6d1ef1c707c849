#include "editor/compile/ConsoleText.h"

#include <utility>

namespace brushwalk {

QStringList ConsoleText::feed(const QByteArray& bytes)
{
    QStringList lines;
    const QString text = m_decoder.decode(bytes);
    for (const QChar letter : text) {
        if (letter == '\n') {
            lines.append(std::exchange(m_line, {}));
            m_state = State::Text;
        } else if (m_state == State::AfterEscape) {
            m_state = letter == '[' ? State::InSequence : State::Text;
        } else if (m_state == State::InSequence) {
            m_state = letter >= '@' ? State::Text : State::InSequence;
        } else if (letter == '\x1b') {
            m_state = State::AfterEscape;
        } else if (letter == '\r') {
            m_overwrites = true;
        } else if (letter == '\b') {
            m_line.chop(1);
        } else if (letter >= ' ' || letter == '\t') {
            if (std::exchange(m_overwrites, false)) {
                m_line.clear();
            } else if (m_line.size() >= longestLine && !letter.isLowSurrogate()) {
                lines.append(std::exchange(m_line, {}));
            }
            m_line += letter;
        }
    }
    return lines;
}

} // namespace brushwalk
