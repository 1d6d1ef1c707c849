#include "editor/commands/Features.h"
#include "editor/tools/Storeys.h"

namespace brushwalk {
namespace {

bool hasSection(const Session& session)
{
    return session.document.filter().section.has_value();
}

bool hasFilter(const Session& session)
{
    return !session.document.filter().isEmpty();
}

void setSection(Session& session, const std::optional<Section>& section)
{
    ViewFilter filter = session.document.filter();
    filter.section = section;
    session.document.setFilter(filter);
}

void toggleInFilter(Session& session, std::set<std::string> ViewFilter::* list, const std::string& name)
{
    ViewFilter filter = session.document.filter();
    if ((filter.*list).erase(name) == 0) {
        (filter.*list).insert(name);
    }
    session.document.setFilter(filter);
}

} // namespace

void addViewCommands(CommandTable& table)
{
    table.add("section", {}, [](Session& session) {
        const int axis = session.tools.lastPointer().view.flatAxis.value_or(1);
        setSection(session,
                   hasSection(session) ? std::nullopt : std::optional(sectionInSight(session.tools.bench(), axis)));
    });
    table.add("setSection", {}, [](Session& session, double axis, double low, double high) -> Result<void> {
        if (axis != 0 && axis != 1 && axis != 2) {
            return refusal("The axis of a section is 0, 1 or 2");
        }
        if (!(low < high)) {
            return refusal("A section must end above where it begins");
        }
        setSection(session, Section{static_cast<int>(axis), low, high});
        return {};
    });
    table.add("stepSection", hasSection, [](Session& session, double steps) {
        const Section section = *session.document.filter().section;
        const double offset = steps * session.tools.grid().above((section.high - section.low) / 2);
        setSection(session, Section{section.axis, section.low + offset, section.high + offset});
    });
    table.add("filterClass", {}, [](Session& session, const std::string& className) {
        toggleInFilter(session, &ViewFilter::classes, className);
    });
    table.add("filterTexture", {}, [](Session& session, const std::string& material) {
        toggleInFilter(session, &ViewFilter::materials, lowerCase(material));
    });
    table.add("clearFilters", hasFilter, [](Session& session) { session.document.setFilter({}); });
}

} // namespace brushwalk
