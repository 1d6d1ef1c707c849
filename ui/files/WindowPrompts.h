#pragma once

#include "editor/session/Prompts.h"

class QWidget;

namespace brushwalk {

/// Puts a session's questions to the user, in dialogs over its window.
class WindowPrompts : public Prompts {
public:
    using Switch = std::function<bool(const std::filesystem::path&)>;

    /// `switchTo` is as `switchToSessionOf`; without it there is no other window.
    explicit WindowPrompts(QWidget* window, Switch switchTo = {}) : m_window(window), m_switchTo(std::move(switchTo)) {}

    Answer ask(const Question& question) override;
    std::optional<std::filesystem::path> askPath(const PathQuestion& question) override;
    std::optional<PlanOptions> askPlanOptions(const std::filesystem::path& file, const FloorPlan& plan) override;
    void tell(const QString& outcome, const Problem& problem) override;
    bool switchToSessionOf(const std::filesystem::path& file) override { return m_switchTo && m_switchTo(file); }
    bool waitFor(const QString& title, const LongWork& work) override;
    bool waitOrAbandon(const QString& title, LongWork work) override;

private:
    QWidget* m_window;
    Switch m_switchTo;
};

} // namespace brushwalk
