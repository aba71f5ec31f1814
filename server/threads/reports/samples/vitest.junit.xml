<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="3" failures="1" errors="0" time="0.012679812">
    <testsuite name="test/weigh.test.js" timestamp="2027-01-02T11:44:46.126Z" hostname="vm" tests="3" failures="1" errors="0" skipped="1" time="0.012679812">
        <testcase classname="test/weigh.test.js" name="weigh &gt; gives grams" time="0.002425449">
        </testcase>
        <testcase classname="test/weigh.test.js" name="weigh &gt; rounds &lt;½ g &amp; less" time="0.008090172">
            <failure message="expected 0.4 to be +0 // Object.is equality" type="AssertionError">
AssertionError: expected 0.4 to be +0 // Object.is equality

- Expected
+ Received

- 0
+ 0.4

 ❯ test/weigh.test.js:7:27
            </failure>
        </testcase>
        <testcase classname="test/weigh.test.js" name="weigh &gt; takes pounds" time="0">
            <skipped/>
        </testcase>
    </testsuite>
</testsuites>
