#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// Undo and redo are the same swap of whole values, so neither can add rounding errors.
class Document::Step : public QUndoCommand {
public:
    /// The edit is already in the document. `bytesBefore` are those of all earlier steps.
    Step(Document& document, const QString& name, Version before, std::size_t bytesBefore);
    ~Step() override { forget(); }

    void undo() override;
    void redo() override;

    /// An estimate of the memory that the earlier steps took when they were made, and of that with this one.
    std::size_t bytesBefore() const { return m_bytesBefore; }
    std::size_t bytesAfter() const { return m_bytesAfter; }

    // The history hands out its steps as constants.
    MapChange& otherValues() const { return m_other.change; }
    /// For the next undo or redo.
    void setStaged(std::unique_ptr<Staged> staged) const { m_staged = std::move(staged); }
    void setFileSwap(std::function<Result<void>()> swapFile) const { m_swapFile = std::move(swapFile); }
    /// Frees its values. A QUndoStack cannot drop its oldest command, so the step itself stays.
    void forget() const;

private:
    Document& m_document;
    mutable Version m_other;
    mutable std::unique_ptr<Staged> m_staged;
    mutable std::function<Result<void>()> m_swapFile;
    std::size_t m_bytesBefore;
    std::size_t m_bytesAfter;
    bool m_pushed = false;
};

} // namespace brushwalk
