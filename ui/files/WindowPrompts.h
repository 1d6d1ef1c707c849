#pragma once

#include "editor/session/Prompts.h"

class QWidget;

namespace brushwalk {

/// Puts a session's questions to the user, in dialogs over its window.
class WindowPrompts : public Prompts {
public:
    /// The ways to the other windows. Without them there are none.
    struct Neighbours {
        std::function<Session*(const std::filesystem::path&)> sessionOf;
        std::function<Session*()> open;
    };

    explicit WindowPrompts(QWidget* window, Neighbours neighbours = {})
        : m_window(window), m_neighbours(std::move(neighbours))
    {
    }

    Answer ask(const Question& question) override;
    std::optional<std::filesystem::path> askPath(const PathQuestion& question) override;
    std::optional<PlanOptions> askPlanOptions(const std::filesystem::path& file, const FloorPlan& plan) override;
    void tell(const QString& outcome, const Problem& problem) override;
    Session* otherSessionOf(const std::filesystem::path& file) override
    {
        return m_neighbours.sessionOf ? m_neighbours.sessionOf(file) : nullptr;
    }
    Session* openSession() override { return m_neighbours.open ? m_neighbours.open() : nullptr; }
    void comeToFront() override;
    bool waitFor(const QString& title, const LongWork& work) override;
    bool waitOrAbandon(const QString& title, LongWork work) override;

private:
    QWidget* m_window;
    Neighbours m_neighbours;
};

} // namespace brushwalk
