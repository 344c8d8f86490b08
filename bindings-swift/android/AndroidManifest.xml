<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="counterfoil.android">
  <uses-sdk android:minSdkVersion="24" />
</manifest>
