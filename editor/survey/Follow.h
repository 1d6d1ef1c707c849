#pragma once

#include "editor/survey/Graph.h"

#include <set>

namespace brushwalk::surveying {

/// Moves that once led from one position to another.
struct Leg {
    /// A death is followed by the wait for the respawn.
    std::vector<Move> moves;
    Vec3 from{0};
    Vec3 to{0};
    /// Where the moves really ended. A shortcut aims for `to`, which is where the next leg begins.
    Vec3 end = to;
    /// How far from `end` it may end; 0 for what suits its kind.
    double slack = 0;
    /// The mover that it has to end on, if on one.
    Id ground = noId;
    /// For a leg that has to be got right: the node that it was made from. It is then tried at other moments too.
    const Node* origin = nullptr;
    /// It activates something, and so is made from the very spot, once all else has settled.
    bool isDelicate = false;
    /// No shortcut can stand for it: a teleporter or a push takes it far from where it aims, or it works something.
    bool isLeap = false;
    /// The origin's.
    const Graph* graph = nullptr;
    /// The runners that it stops or starts, or that its errand has to get across.
    std::vector<const Part*> runners;

    bool isPlain() const { return moves.size() == 1 && moves.front().isPlain() && !isDelicate && !isLeap; }
};

/// Those that go round for ever, and that a move of this rule stops or starts.
std::vector<const Part*> runnersSwitchedBy(const SurveyWorld& level, const Rule& rule);
/// Those that a body may meet or ride on between two positions.
std::vector<const Part*> trafficAlong(const SurveyWorld& level, const Vec3& from, const Vec3& to);
Leg legOf(const SurveyWorld& level, const Graph& graph, int from, const Edge& edge);
/// As `legOf`, with its origin, and delicate if it activates something.
Leg exactLegOf(const SurveyWorld& level, const Graph& graph, int from, const Edge& edge);

/// Whether the bot is as it should be after the leg of this index.
using CourseCheck = std::function<bool(std::size_t leg)>;

/// Takes the bot along legs that were made in other states, and runs straight past as many as it can. Appends the
/// moves that it makes, and returns the number of legs that it got through; the bot is left at the end of those.
std::size_t follow(Bot& bot, std::span<const Leg> legs, std::vector<Move>& made, const CourseCheck& isOnCourse = {});

} // namespace brushwalk::surveying
