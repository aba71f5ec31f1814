<?xml version="1.0" ?>
<!DOCTYPE coverage SYSTEM "http://cobertura.sourceforge.net/xml/coverage-04.dtd">
<coverage lines-valid="5" lines-covered="2" line-rate="0.4" branches-valid="2" branches-covered="1" branch-rate="0.5" timestamp="1798890286138" complexity="0" version="0.1">
  <sources>
    <source>/tmp/runner/builds/hive</source>
  </sources>
  <packages>
    <package name="main" line-rate="0.4" branch-rate="0.5">
      <classes>
        <class name="weigh.js" filename="src/weigh.js" line-rate="0.4" branch-rate="0.5">
          <methods>
            <method name="weigh" hits="2" signature="()V">
              <lines>
                <line number="1" hits="2"/>
              </lines>
            </method>
            <method name="tare" hits="0" signature="()V">
              <lines>
                <line number="8" hits="0"/>
              </lines>
            </method>
          </methods>
          <lines>
            <line number="2" hits="2" branch="true" condition-coverage="50% (1/2)"/>
            <line number="3" hits="0" branch="false"/>
            <line number="5" hits="2" branch="false"/>
            <line number="9" hits="0" branch="false"/>
            <line number="10" hits="0" branch="false"/>
          </lines>
        </class>
      </classes>
    </package>
  </packages>
</coverage>
