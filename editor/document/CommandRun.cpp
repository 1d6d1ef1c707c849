#include "editor/document/CommandRun.h"

#include "editor/document/Edits.h"
#include "editor/document/Transaction.h"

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
    m_after.clear();
    Transaction transaction(m_document, Document::tr("Repeat"));
    for (const Command& command : m_commands) {
        if (Result<void> moved = transformSelection(m_document, Document::tr("Repeat"), command.affine, command.copies);
            !moved) {
            return moved;
        }
    }
    transaction.commit();
    return {};
}

} // namespace brushwalk
