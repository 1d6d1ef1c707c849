#pragma once

#include "editor/document/Document.h"

#include <utility>

namespace brushwalk {

/// Makes the edits during its life one undo step, or takes them all back unless it is committed. Transactions nest: an
/// inner one that is committed becomes part of the one around it.
class Transaction {
public:
    /// `name` is the undo step's, if this is the outermost.
    Transaction(Document& document, QString name) : m_document(&document), m_name(std::move(name))
    {
        document.beginTransaction();
    }
    ~Transaction()
    {
        if (m_document != nullptr) {
            m_document->rollBackTransaction();
        }
    }
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    /// Call it once, after every inner transaction has ended.
    void commit() { std::exchange(m_document, nullptr)->commitTransaction(m_name); }

private:
    /// Null once committed.
    Document* m_document;
    QString m_name;
};

} // namespace brushwalk
