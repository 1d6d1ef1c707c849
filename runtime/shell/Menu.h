#pragma once

#include <QString>

#include <functional>
#include <optional>
#include <vector>

namespace brushwalk {

/// One page of a game's menus, as plain values.
struct Menu {
    struct Slider {
        /// From 0 to `steps`.
        int position = 0;
        int steps = 1;
        std::function<void(int)> moved;
    };
    /// A button, a switch, a slider or, with no function, a line of information.
    struct Row {
        QString label;
        std::function<void()> chosen;
        QString value;
        /// Left and right choose it too.
        bool isSwitch = false;
        std::optional<Slider> slider;

        bool isSelectable() const { return chosen || slider; }
    };

    QString heading;
    /// Below the heading.
    QString text;
    std::vector<Row> rows;
    /// Below the rows, in the colour of a warning.
    QString warning;
    /// At the bottom right.
    QString smallPrint;
    /// What Esc does on a page that no other page has led to.
    std::function<void()> dismissed;
};

} // namespace brushwalk
