Tarn is under the Apache License 2.0, whose text is in ../LICENSE. lib/tarn.jar also holds these libraries, each under
the terms that its makers give. The folders beside this file have the licences and notices that come in their jars.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version} ${library.url!""}
<#list library.licenses as terms>
    ${terms.name!""} ${terms.url!""}
</#list>
</#list>
