#include "ui/panels/NameField.h"

#include "editor/document/EntityEdits.h"

#include <QPointer>

namespace brushwalk {
namespace {

/// Its list is made when it is opened, since it takes a look at every entity.
class NameList : public ChoiceField {
public:
    NameList(const Map& map, NameField::NameOf nameOf) : ChoiceField({}), m_map(map), m_nameOf(std::move(nameOf))
    {
        setEditable(true);
        setInsertPolicy(NoInsert);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(4);
        setLineEdit(typed);
        typed->setPlaceholderText(NameField::tr("none"));
    }

    TextField* const typed = new TextField;

    void showPopup() override
    {
        std::set<std::string> names{""};
        for (const auto& [id, entity] : m_map.entities()) {
            names.insert(entity->role() != Role::WorldPart ? m_nameOf(*entity) : "");
        }
        const QString shown = currentText();
        clear();
        for (const std::string& name : names) {
            addItem(QString::fromStdString(name));
        }
        setCurrentIndex(findText(shown));
        setEditText(shown);
        ChoiceField::showPopup();
    }

private:
    const Map& m_map;
    NameField::NameOf m_nameOf;
};

} // namespace

NameField::NameField(Document& document, ToolBox& tools, const QString& name, NameOf nameOf, Setter set)
    : m_document(document), m_tools(tools), m_nameOf(std::move(nameOf)), m_set(std::move(set)),
      m_list(new NameList(document.map(), m_nameOf))
{
    QToolButton* const pick = rowButton("pick", tr("Pick it with a click in a view"));
    m_list->setObjectName(name);
    pick->setObjectName("pick " + name);
    setFocusProxy(m_list);
    setFocusPolicy(Qt::StrongFocus);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_list, 1);
    layout->addWidget(pick);
    const auto setText = [this](const QString& text) { m_tools.report(m_set(text.toStdString())); };
    connect(qobject_cast<TextField*>(m_list->lineEdit()), &TextField::edited, this, setText);
    connect(m_list, &QComboBox::textActivated, this, setText);
    connect(pick, &QToolButton::clicked, this, [this] {
        m_tools.pickTarget([field = QPointer(this)](Id entity) {
            if (field) {
                field->take(entity);
            }
        });
    });
}

void NameField::take(Id entity)
{
    m_tools.report(setTargetTo(m_document, entity, [&](const std::string&) -> Result<void> {
        const Entity& picked = *m_document.map().entity(entity);
        const std::string name = m_nameOf(picked);
        return name.empty() ? refusal("This " + picked.className + " cannot be chosen here") : m_set(name);
    }));
}

void NameField::display(const std::string& name)
{
    m_list->setEditText(QString::fromStdString(name));
    m_list->lineEdit()->setCursorPosition(0);
}

} // namespace brushwalk
