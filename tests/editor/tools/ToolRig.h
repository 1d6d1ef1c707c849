#pragma once

#include "editor/tools/ToolBox.h"
#include "tests/support/Levels.h"

namespace brushwalk::test {

/// A floor and a box, three views of them, and a hand to work the tools.
class ToolRig {
protected:
    enum Keys : std::uint8_t { None = 0, Shift = 1, Control = 2, Alt = 4 };
    static constexpr Id floorId = 1;
    static constexpr Id boxId = 2;
    const Bounds box{{0, 0, 0}, {64, 64, 64}};
    const Viewpoint perspective =
        Viewpoint::perspective({200, 300, 500}, Orientation::fromAngles(20, -30), 70, {1000, 700});
    const Viewpoint top = Viewpoint::flat(1, Vec3{0}, 1, {1000, 700});
    const Viewpoint front = Viewpoint::flat(2, Vec3{0}, 1, {1000, 700});

    std::unique_ptr<Document> m_document;
    std::unique_ptr<ToolBox> m_tools;

    static Pointer at(const Viewpoint& view, const Vec3& point, int keys = None)
    {
        return {view, view.project(point).value(), (keys & Shift) != 0, (keys & Control) != 0, (keys & Alt) != 0};
    }
    void drag(const Viewpoint& view, const Vec3& from, const Vec3& to, int keys = None)
    {
        m_tools->press(at(view, from, keys));
        m_tools->move(at(view, (from + to) / 2.0, keys));
        m_tools->release(at(view, to, keys));
    }
    void click(const Viewpoint& view, const Vec3& point, int keys = None) { drag(view, point, point, keys); }
    Bounds selected() const { return boundsOf(m_document->map(), m_document->selection()); }

    void startAfresh()
    {
        m_tools.reset();
        m_document = std::make_unique<Document>();
        m_tools = std::make_unique<ToolBox>(*m_document);
        Map map;
        addFloor(map);
        addBox(map, box.min, box.max);
        m_document->replace(map);
    }
};

} // namespace brushwalk::test
