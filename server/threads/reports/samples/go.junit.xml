<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="1" errors="0" time="0.287900">
	<testsuite tests="1" failures="1" time="0.003000" name="example.com/hive/scale" timestamp="2027-01-02T11:53:50Z">
		<properties>
			<property name="go.version" value="go1.26.3 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/hive/scale" name="TestGrams" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestGrams&#xA;    scale_test.go:7: got 2000, want 2&#xA;--- FAIL: TestGrams (0.00s)&#xA;</failure>
		</testcase>
	</testsuite>
</testsuites>