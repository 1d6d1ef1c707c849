#include "editor/commands/CommandTable.h"
#include "editor/document/Transaction.h"
#include "tests/support/Levels.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::commandTableSuite {

class CommandTableTest : public QObject {
    Q_OBJECT

    std::optional<ScriptedSession> m_editor;
    std::optional<CommandTable> m_commands;

    Document& document() { return m_editor->document; }
    std::string text() { return writeMap(document().map()); }
    std::size_t brushes() { return document().map().brushes().size(); }
    QByteArray run(const CommandCall& call) { return errorOf(m_commands->run(call)); }

private slots:
    void init()
    {
        m_commands.reset();
        m_commands.emplace(m_editor.emplace().session);
        Map map;
        addBox(map, {0, 0, 0}, {128, 64, 32});
        document().replace(map);
    }

    void commandsRunByIdWithTheirArguments()
    {
        for (const CommandCall& call : std::vector<CommandCall>{{"selectByContents", {"solid"}},
                                                                {"turnQuarter", {Vec3{0, 0, 1}}},
                                                                {"setGrid", {4.0}},
                                                                {"scaleGrid", {2.0}},
                                                                {"makeEntity", {"door"}},
                                                                {"toggleTool", {"vertex"}}}) {
            QCOMPARE(run(call), QByteArray());
        }
        QCOMPARE(document().map().bounds().size(), Vec3(32, 64, 128));
        QCOMPARE(m_editor->session.tools.grid().size, 8.0);
        QCOMPARE(document().map().entities().begin()->second->className, std::string("door"));
        QCOMPARE(m_editor->session.tools.kind(), ToolKind::Vertex);
    }

    void aCallThatCannotRunSaysWhyAndChangesNothing()
    {
        const std::string before = text();
        VERIFY_CONTAINS(run({"explode"}), "no command");
        VERIFY_CONTAINS(run({"setGrid"}), "takes a number");
        VERIFY_CONTAINS(run({"setGrid", {"8"}}), "takes a number");
        VERIFY_CONTAINS(run({"selectAll", {1.0}}), "takes no arguments");
        VERIFY_CONTAINS(run({"drawShape", {"Cylindre"}}), "Cylinder");
        VERIFY_CONTAINS(run({"openSample", {"none"}}), "failed");
        VERIFY_CONTAINS(run({"hollow"}), "cannot be used now");
        QCOMPARE(run({"selectAll"}), QByteArray());
        VERIFY_CONTAINS(run({"moveToLayer", {77.0}}), "no layer 77");
        QString shown;
        connect(&m_editor->session, &Session::message, &m_editor->session, [&](const QString& word) { shown = word; });
        const QByteArray refused = run({"hollow"});
        QVERIFY(!refused.isEmpty());
        QCOMPARE(shown.toUtf8(), refused);
        QCOMPARE(text(), before);
    }

    void nestedTransactionsAreOneUndoStep()
    {
        const std::string before = text();
        Transaction outer(document(), "Outer");
        run({"selectAll"});
        run({"duplicate"});
        {
            Transaction inner(document(), "Inner");
            run({"duplicate"});
            inner.commit();
        }
        {
            const Transaction abandoned(document(), "Abandoned");
            run({"selectAll"});
            run({"delete"});
            QCOMPARE(brushes(), 0U);
        }
        QCOMPARE(document().selection().size(), 1U);
        outer.commit();
        QCOMPARE(brushes(), 3U);
        QCOMPARE(document().history().count(), 1);
        QCOMPARE(document().history().undoText(), "Outer");
        const std::string after = text();
        run({"undo"});
        QCOMPARE(text(), before);
        run({"redo"});
        QCOMPARE(text(), after);
    }

    void aRollbackTakesCommittedInnerOnesAndRoutesAlong()
    {
        const std::string before = text();
        {
            const Transaction outer(document(), "Outer");
            run({"selectAll"});
            Transaction inner(document(), "Inner");
            run({"delete"});
            document().setRoutes("Pin", {{"{}"}});
            inner.commit();
        }
        QCOMPARE(text(), before);
        QVERIFY(document().selection().empty() && !document().isModified());
        QCOMPARE(document().history().count() + document().routeHistory().count(), 0);
        QVERIFY(document().world().sweep({{64, 99, 16}, {64, 0, 16}}).hit);
    }

    void routesOfACommittedTransactionAreOneStepOfTheirOwn()
    {
        Transaction transaction(document(), "Pin Two");
        document().setRoutes({}, {{"{}"}});
        document().setRoutes({}, {{"{}"}, {"{}"}});
        transaction.commit();
        QCOMPARE(document().map().routes.size(), 2U);
        document().routeHistory().undo();
        QVERIFY(document().map().routes.empty());
    }

    void historyAndFilesWaitForATransaction()
    {
        run({"selectAll"});
        const Transaction transaction(document(), "Open");
        run({"duplicate"});
        for (const char* id : {"undo", "save", "new", "export"}) {
            VERIFY_CONTAINS(run({id}), "cannot be used now");
        }
        document().undo();
        QCOMPARE(document().history().index(), 1);
    }
};

REGISTER_SUITE(CommandTableTest);

} // namespace brushwalk::test::commandTableSuite

#include "CommandTableTest.moc"
