#include "editor/document/CommandRun.h"

#include "editor/document/Edits.h"

namespace brushwalk {

void CommandRun::note(const Selection& before, const Affine& affine, bool copies)
{
    if (affine == Affine() && !copies) {
        return;
    }
    if (before != m_after) {
        m_commands.clear();
    }
    m_commands.push_back({affine, copies, m_document.history().index()});
    m_after = m_document.selection();
}

void CommandRun::followHistory()
{
    std::erase_if(m_commands, [&](const Command& command) { return command.step > m_document.history().index(); });
}

Result<void> CommandRun::repeat()
{
    Result<void> outcome;
    m_document.asOneStep(Document::tr("Repeat"), [&] {
        for (const Command& command : m_commands) {
            outcome = outcome ? transformSelection(m_document, {}, command.affine, command.copies) : outcome;
        }
    });
    m_after.clear();
    return outcome;
}

} // namespace brushwalk
