<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="1" skipped="0" tests="3" time="0.055" timestamp="2027-01-02T11:44:47.456019+00:00" hostname="vm"><testcase classname="tests.test_gain" name="test_gain" time="0.001" /><testcase classname="tests.test_gain" name="test_loss" time="0.001"><failure message="assert -2 == 0&#10; +  where -2 = gain(42, 40)">def test_loss():
&gt;       assert gain(42, 40) == 0
E       assert -2 == 0
E        +  where -2 = gain(42, 40)

tests/test_gain.py:10: AssertionError</failure></testcase><testcase classname="tests.test_gain" name="test_scale" time="0.000"><error message="failed on setup with &quot;file /tmp/runner/builds/hive/tests/test_gain.py, line 13&#10;  def test_scale(scale):&#10;E       fixture 'scale' not found&#10;&gt;       available fixtures: cache, capfd, capfdbinary, caplog, capsys, capsysbinary, capteesys, cov, doctest_namespace, monkeypatch, no_cover, pytestconfig, record_property, record_testsuite_property, record_xml_attribute, recwarn, subtests, tmp_path, tmp_path_factory, tmpdir, tmpdir_factory&#10;&gt;       use 'pytest --fixtures [testpath]' for help on them.&#10;&#10;/tmp/runner/builds/hive/tests/test_gain.py:13&quot;">file /tmp/runner/builds/hive/tests/test_gain.py, line 13
  def test_scale(scale):
E       fixture 'scale' not found
&gt;       available fixtures: cache, capfd, capfdbinary, caplog, capsys, capsysbinary, capteesys, cov, doctest_namespace, monkeypatch, no_cover, pytestconfig, record_property, record_testsuite_property, record_xml_attribute, recwarn, subtests, tmp_path, tmp_path_factory, tmpdir, tmpdir_factory
&gt;       use 'pytest --fixtures [testpath]' for help on them.

/tmp/runner/builds/hive/tests/test_gain.py:13</error></testcase></testsuite></testsuites>