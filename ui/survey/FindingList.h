#pragma once

#include "editor/survey/Survey.h"

#include <QListWidget>

namespace brushwalk {

/// A survey's findings and goals, and then what it did not reach and what it assumed. Many of a kind are folded under
/// one row.
class FindingList : public QListWidget {
    Q_OBJECT

public:
    struct Row {
        /// Indices of the survey's findings: one or, for the row of a group, all of them.
        std::vector<std::size_t> findings;
        const ReachedGoal* goal = nullptr;
        std::optional<Vec3> position;
        Id subject = noId;
        /// For the row of a group: how many rows it folds, and its text.
        int members = 0;
        QString title;
    };

    FindingList();

    /// The survey, which may be null, must last until the next call. The current finding stays current, if it is found
    /// again.
    void display(const Survey* survey);
    /// After findings have been accepted or reopened.
    void retitle();

    /// Null when none is.
    const Row* current() const { return currentRow() >= 0 ? &m_rows[currentRow()] : nullptr; }
    std::set<std::size_t> selectedFindings() const;

private:
    QListWidgetItem* add(const QString& text, Row row);
    void addFindings();
    void addSentences(const QString& title, std::span<const std::string> sentences);
    void fold(int row);

    const Survey* m_survey = nullptr;
    std::vector<Row> m_rows;
    /// The groups that the user has opened, by their title without its count.
    QSet<QString> m_unfolded;
    /// The kind and place of the current finding.
    std::optional<std::pair<FindingKind, Vec3>> m_chosen;
};

} // namespace brushwalk
