#pragma once

#include "editor/survey/report/Regression.h"

#include <QListWidget>

namespace brushwalk {

/// What edits have lost, a survey's findings and goals, and then what it did not reach and what it assumed. Many of a
/// kind are folded under one row.
class FindingList : public QListWidget {
    Q_OBJECT

public:
    struct Row {
        /// Indices of the survey's findings: one or, for the row of a group, all of them.
        std::vector<std::size_t> findings;
        const ReachedGoal* goal = nullptr;
        const Regression::Loss* loss = nullptr;
        std::optional<Vec3> position;
        Id subject = noId;
        /// For the row of a group: how many rows it folds, and its text.
        int members = 0;
        QString title;
    };

    FindingList();

    /// The survey, which may be null, and the regression must last until the next call. The current finding stays
    /// current, if it is found again.
    void display(const Survey* survey, const Regression& regression);
    /// Unfolds what was lost, and makes its first row that has a walk current, or else its first. False without any.
    bool chooseLoss();
    /// Likewise for the first error or warning that is not accepted.
    bool chooseFault();
    /// After findings have been accepted or reopened.
    void retitle();

    /// Null when none is.
    const Row* current() const { return currentRow() >= 0 ? &m_rows[currentRow()] : nullptr; }
    /// That of the row's finding, goal or loss; null for none.
    const Walk* walkOf(const Row& row) const;
    std::set<std::size_t> selectedFindings() const;

private:
    QListWidgetItem* add(const QString& text, Row row);
    void addRegression(const Regression& regression);
    void addFinding(std::size_t index);
    /// Those of `listed`, which is sorted, are left out.
    void addFindings(std::span<const std::size_t> listed);
    void addSentences(const QString& title, std::span<const std::string> sentences);
    void fold(int row);

    const Survey* m_survey = nullptr;
    std::vector<Row> m_rows;
    /// The row of the group of what was lost.
    std::optional<int> m_lossGroup;
    /// The groups that the user has opened, by their title without its count.
    QSet<QString> m_unfolded;
    /// The kind and place of the current finding.
    std::optional<std::pair<FindingKind, Vec3>> m_chosen;
};

} // namespace brushwalk
